// The frame around an example. It lives in a shadow root, and the page's own prose and code show through its slots,
// outside our styles.

import { fill, h } from "../../base/ui/dom";
import { fragmentOf } from "../../features/share/link";
import { Lacking } from "../../kit/presets";
import type { Doc } from "../../state/doc";
import { facadeOf } from "./facade";
import { type Markup, readMarkup } from "./markup";
import { frameStyle, loadLive, playground, styleSheet } from "./site";
import { needsDownloads, type Start, startOf } from "./start";
import { followTheme } from "./theme";

/** What the live part of an example is given. */
export interface Stage {
  readonly markup: Markup;
  readonly start: Start;
  /** Where the workbench, the header's buttons and a remark go. */
  readonly area: HTMLElement;
  readonly buttons: HTMLElement;
  readonly remark: HTMLElement;
  readonly signal: AbortSignal;
  /** Points "Open in playground" at a document. */
  link(doc: Doc): void;
}

const levels = ["beginner", "intermediate", "advanced"];

let sheet: CSSStyleSheet | undefined;

/** Frames an embed, until the signal says that it has left the page. */
export function frame(host: HTMLElement, signal: AbortSignal): void {
  const markup = readMarkup(host);
  const { settings } = markup;
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  sheet ??= styleSheet(frameStyle);
  root.adoptedStyleSheets = [sheet];

  const run = h("button", { type: "button", class: "button primary", onclick: () => goLive(true) }, "▸ Run live");
  const buttons = h("span", { class: "row" }, run);
  const open = h("a", { class: "button quiet", target: "_blank", rel: "noopener" }, "Open in playground");
  const level = levels[Number(settings.difficulty) - 1];
  const head = h(
    "div",
    { class: "haplab embed-head" },
    h("strong", { class: "embed-title" }, settings.title || "Live example"),
    level && h("span", { class: "muted small" }, `${"★".repeat(Number(settings.difficulty))} ${level}`),
    h("span", { class: "row wraps embed-actions" }, open, buttons),
  );
  const remark = h("div", { class: "haplab embed-remark", role: "status" });
  const facade = h("pre", { class: "haplab embed-facade", tabindex: 0, hidden: true });
  const label = markup.files && h("div", { class: "haplab embed-label" }, Object.keys(markup.files));
  const still = h("div", { class: "embed-still" }, slot("code"), facade, label, slot("output"));
  const area = h("div", { class: "haplab embed-live", hidden: true });
  const box = h("div", { class: "embed" }, head, slot(), remark, still, area, slot("after"));
  root.replaceChildren(box);
  followTheme(host, signal, (theme) => {
    for (const part of [box, head, remark, facade, label, area]) part?.setAttribute("data-theme", theme);
  });
  // Documentation sites bind single keys, such as "s" for search, and do not see that an editor has the focus.
  for (const type of ["keydown", "keyup", "keypress"]) area.addEventListener(type, (event) => event.stopPropagation());

  let linked: Doc;
  async function link(doc: Doc) {
    linked = doc;
    const fragment = await fragmentOf(doc);
    if (linked === doc) open.href = playground(settings.base) + fragment;
  }

  function fail(error: unknown) {
    const lacking = error instanceof Lacking;
    fill(remark, lacking ? error.message : `The example could not be loaded (${error}). Try again.`);
    [run.hidden, open.hidden, run.disabled] = [lacking, lacking, false];
  }

  async function goLive(byClick: boolean) {
    run.disabled = true;
    fill(remark, "Loading…");
    try {
      const [start, [live, liveSheet]] = await Promise.all([startOf(markup), loadLive()]);
      root.adoptedStyleSheets = [liveSheet, ...root.adoptedStyleSheets];
      [still.hidden, area.hidden] = [true, false];
      fill(remark);
      live.goLive({ markup, start, area, buttons, remark, signal, link }, byClick);
    } catch (error) {
      fail(error);
    }
  }

  const prepare = () =>
    startOf(markup).then(({ doc }) => {
      if (!markup.showsCode) [facade.textContent, facade.hidden] = [facadeOf(doc, settings.facade), false];
      return link(linked ?? doc);
    }, fail);
  // The link holds every file, so those that are hosted are downloaded only once the reader reaches for it.
  needsDownloads(markup).then((heavy) => {
    if (!heavy || !markup.showsCode) return prepare();
    open.href = playground(settings.base);
    open.onpointerenter = open.onfocus = () => open.hash || prepare();
    open.onclick = (event) => {
      if (open.hash) return;
      event.preventDefault();
      if (event.detail < 2) prepare().then(() => open.hash && window.open(open.href, "_blank", "noopener"));
    };
  });
  if ("autorun" in settings) {
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      if (!run.disabled) void goLive(false);
    });
    observer.observe(host);
  }
}

function slot(name?: string): HTMLElement {
  return h("slot", { name });
}
