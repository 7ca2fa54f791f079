// Stands above the resources editor while a recording runs, whichever output tab is open.

import { button } from "../../base/ui/buttons";
import { openDialog } from "../../base/ui/dialog";
import { fill, h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import { objectName } from "../../base/ui/object-name";
import type { Diagnostic, Request, TimelineEdits } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { type Doc, sameValue } from "../../state/doc";
import { scenarioText } from "../scenario/text";
import { type Pending, pendingSteps, stepsOf } from "./pending";
import { record, stopRecording } from "./recording";
import { nextTime } from "./schedule";
import { notATime } from "./time";

/** What the engine found in the resources of a document. With an error there are no edits. */
interface Comparison {
  doc: Doc;
  edits?: TimelineEdits | undefined;
  error?: Diagnostic | undefined;
}

const versionsOf = (doc: Doc) => [doc.startingResources, doc.recordedResources, doc.resources];

async function compare(bench: Bench, doc: Doc): Promise<Comparison | undefined> {
  if (versionsOf(doc).every((files) => sameValue(files, doc.resources))) return { doc, edits: {} };
  const op = "findEdits";
  const starting: Request = { op, resources: [...(doc.startingResources ?? [])] };
  const result = await bench.ask(
    op,
    { op, from: { op, resources: [...(doc.recordedResources ?? [])], from: starting } },
    doc,
  );
  return result && { doc, edits: result.edits, error: result.diagnostics.find((each) => each.severity === "error") };
}

function describe(pending: readonly Pending[]): string {
  const remark = (action: string) => (action === "patch" ? ", so that its earlier steps stand" : "");
  const names = pending.map(({ action, ref }) => `${action} ${objectName(ref)}${remark(action)}`);
  return names.slice(0, 2).join(", ") + (names.length > 2 ? ` and ${names.length - 2} more` : "");
}

export function showRecordingBar(bench: Bench): void {
  const { store, signal } = bench;
  let comparison: Comparison | undefined;
  let pending: Pending[] = [];
  let stray: string | undefined;
  let steps: ReturnType<typeof stepsOf> = [];
  /** Why the edits cannot become steps now. */
  let obstacle: string | false = false;
  /** The resources when the webhook was last asked. Their edits are in the scenario, though not applied. */
  let admitted: Doc["resources"] | undefined;

  const status = h("span", { class: "tl-pending small", role: "status" });
  const at = h("input", { class: "field mono", size: 7, spellcheck: "false", oninput: () => draw() });
  const apply = button("Apply", () => add("apply"), { class: "button primary", title: "Add these edits as steps" });
  const admit = button("Admit", () => add("admit"), { title: "Ask the webhook about these edits, and change nothing" });
  const bar = h(
    "div",
    { class: "tl-recording", role: "group", "aria-label": "Recording", "data-testid": "recording" },
    h("span", { class: "row tl-recording-title" }, icon("record"), h("strong", {}, "Recording")),
    status,
    h(
      "div",
      { class: "row tl-recording-tools" },
      h("label", { class: "row small" }, "At", at),
      apply,
      admit,
      button("Finish", finish),
    ),
  );

  /** Whether the engine has compared the texts as they are now. */
  const isCurrent = () =>
    comparison !== undefined && sameValue(versionsOf(comparison.doc), versionsOf(store.state.doc));

  async function examine(doc: Doc): Promise<void> {
    draw();
    if (doc.recordedResources === undefined || isCurrent()) return;
    comparison = (await compare(bench, doc)) ?? comparison;
    draw();
  }

  async function add(action: "apply" | "admit") {
    await examine(bench.currentDoc());
    if ((action === "apply" ? apply : admit).disabled) return;
    if (action === "admit") admitted = store.state.doc.resources;
    record(bench, action, at.value.trim(), pending);
    bench.editors.resources.view.focus();
  }

  async function finish() {
    await examine(bench.currentDoc());
    const read = isCurrent() && !comparison?.error;
    const wasAdmitted = sameValue(store.state.doc.resources, admitted) && pending.every(({ text }) => text);
    if (read && ((pending.length === 0 && !stray) || wasAdmitted)) return stopRecording(bench);
    const end = (applying: boolean) => async () => {
      dialog.close();
      if (applying) await add("apply");
      stopRecording(bench);
    };
    const dialog = openDialog(
      bench.element,
      "Some edits are in no step",
      "narrow",
      h(
        "p",
        { class: "message" },
        obstacle || (read ? `Still to record: ${describe(pending)}.` : "The engine has not read them."),
      ),
      h(
        "div",
        { class: "row wraps" },
        !apply.disabled && button("Apply and finish", end(true), { class: "button primary", autofocus: true }),
        button("Keep recording", () => dialog.close(), { autofocus: apply.disabled }),
        button("Discard them", end(false)),
      ),
    );
  }

  function draw() {
    const { doc } = store.state;
    bar.hidden = doc.recordedResources === undefined;
    if (doc.recordedResources === undefined) return;
    // The last answer stays on show while the next is on its way.
    const { edits, error } = comparison ?? {};
    pending = pendingSteps(edits?.changed ?? [], steps, doc.namespace);
    stray = edits?.stray?.replace(/\s+/g, " ");
    obstacle =
      (error && `Mend the error on line ${error.line}${doc.resources.length > 1 ? ` of ${error.file}` : ""} first.`) ||
      (stray && `"${clip(stray, 30)}" needs an apiVersion, a kind and a name to become a step.`) ||
      notATime(at.value);
    apply.disabled = !isCurrent() || Boolean(obstacle) || pending.length === 0;
    admit.disabled = apply.disabled || !pending.some(({ text }) => text);
    const text = obstacle || describe(pending) || "Edit, add or remove objects below.";
    if (status.textContent !== text) fill(status, text);
    status.title = text;
    status.classList.toggle("tl-failure", Boolean(obstacle));
  }

  bench.editors.resources.element.prepend(bar);
  store.watch(
    signal,
    ({ doc }) => [doc.recordedResources !== undefined && doc.scenario],
    (scenario) => {
      if (scenario === false) return;
      at.value = nextTime(scenarioText(bench));
      steps = stepsOf(scenario);
    },
  );
  store.watch(
    signal,
    ({ doc, run }) => [...versionsOf(doc), doc.scenario, run === "halted"],
    () => examine(store.state.doc),
  );
}
