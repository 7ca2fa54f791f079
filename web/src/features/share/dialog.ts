// The share dialog. Nothing is offered for copying until the engine has looked for secrets, unless the user keeps them.

import { button } from "../../base/ui/buttons";
import { openDialog } from "../../base/ui/dialog";
import { fill, h } from "../../base/ui/dom";
import { clip, count } from "../../base/ui/format";
import { tabList } from "../../base/ui/tabs";
import type { RedactReport } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { archiveName } from "../../state/chart";
import type { Doc } from "../../state/doc";
import { modeOf } from "../../state/mode";
import { Store } from "../../state/store";
import { bugReport, embedMarkup, iframeMarkup } from "./formats";
import { fragmentOf } from "./link";
import { hasUnrecordedEdits, scopeNote, sharedPart } from "./scope";
import { findSecrets, secretList, withoutSecrets } from "./secrets";

const forms = [
  { id: "link", label: "Link", about: "The link holds your whole work. Nothing is sent to a server." },
  { id: "embed", label: "Embed", about: "Paste this into any HTML or Markdown page. A page needs the script once." },
  { id: "iframe", label: "Iframe", about: "For sites that allow frames but no scripts." },
  { id: "markdown", label: "Markdown", about: "The inputs, problems and output, for a bug report." },
];

/** The lengths at which chat programs and issue trackers begin to cut links, and Firefox and Chromium refuse them. */
const [longLink, longestInFirefox, longestLink] = [8000, 2 ** 20, 2 * 2 ** 20];

interface Sharing {
  readonly form: string;
  readonly doc: Doc;
  readonly keep: boolean;
  /** Undefined while the engine looks, and null if it could not. */
  readonly report?: RedactReport | null;
}

export function showShare({ bench }: { bench: Bench }): void {
  const work = bench.currentDoc();
  const store = new Store<Sharing>({ form: "link", keep: false, doc: sharedPart(work, hasUnrecordedEdits(work)) });
  const change = (fields: Partial<Sharing>) => store.dispatch((state) => ({ ...state, ...fields }));
  const tabs = tabList("Form", (form) => change({ form }));
  const about = h("p", { class: "muted" });
  const text = h("textarea", { class: "field mono share-text", readonly: true, rows: 5, "aria-label": "Text to copy" });
  text.dataset.testid = "shared";
  const outcome = h("span", { class: "muted grow", role: "status" });
  const copy = button("Copy", () => copyText(text, outcome), { class: "button primary", icon: "copy" });
  const secrets = h("div", { class: "stack", "data-testid": "secrets" });
  const main = h("div", { class: "stack", role: "tabpanel" }, about, text, h("div", { class: "row" }, outcome, copy));
  const dialog = openDialog(
    document.body,
    "Share",
    "narrow",
    h("div", { class: "share-forms" }, tabs.element),
    main,
    scopeNote(work, (onScreen) => change({ doc: sharedPart(work, onScreen), report: undefined })),
    secrets,
  );
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());

  store.watch(
    closed.signal,
    (state) => [state.report],
    (report) =>
      fill(
        secrets,
        secretList(report, store.state.keep, (keep) => change({ keep })),
      ),
  );
  store.watch(
    closed.signal,
    (state) => [state],
    async (state) => {
      tabs.draw(forms, state.form);
      fill(about, aboutOf(state.form, state.doc));
      main.setAttribute("aria-label", state.form);
      [text.value, copy.disabled] = ["", true];
      fill(outcome);
      const shared = state.keep ? state.doc : state.report && withoutSecrets(state.doc, state.report);
      const written = shared && (await write(state.form, shared, bench));
      if (!written || store.state !== state) return;
      [text.value, copy.disabled] = [written, false];
      fill(outcome, lengthNote(state.form, written.length));
    },
  );

  store.watch(
    closed.signal,
    (state) => [state.doc],
    async (doc) => {
      const report = await findSecrets(bench, doc);
      if (store.state.doc === doc) change({ report });
    },
  );
}

function aboutOf(form: string, { chart }: Doc): string | undefined {
  const about = forms.find(({ id }) => id === form)?.about;
  if (!chart) return about;
  const archive = clip(archiveName(chart), 80);
  return `${about?.replace("your whole work", "your values and objects")} The chart is only named: unless this site has ${archive}, the reader is asked for it.`;
}

async function write(form: string, doc: Doc, bench: Bench): Promise<string> {
  const base = new URL(".", location.href).href;
  if (form === "embed") return embedMarkup(doc, base);
  const fragment = await fragmentOf(doc);
  if (form === "iframe") return iframeMarkup(base, fragment);
  if (form === "link") return base + fragment;
  // The output on the page may hold the secrets, so the shared texts are rendered again.
  const outcome = await bench.ask("share", { op: modeOf(doc) === "lynq" ? "reconcile" : "render" }, doc);
  return bugReport(doc, base + fragment, outcome);
}

function lengthNote(form: string, length: number): string {
  const size = count(length, "character");
  if (form !== "link" && form !== "iframe") return size;
  if (length > longestLink) return `${size}: too long for a browser. Download the work instead.`;
  if (length > longestInFirefox) return `${size}: too long for Firefox. Download the work instead.`;
  return length > longLink ? `${size}: some chat programs cut a link this long.` : size;
}

async function copyText(text: HTMLTextAreaElement, outcome: HTMLElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(text.value);
    fill(outcome, "Copied");
  } catch {
    text.select();
    fill(outcome, "The browser refused to copy. The text is selected for you.");
  }
}
