// Stands above the resources editor while a recording runs, whichever output tab is open.

import { button } from "../../base/ui/buttons";
import { openDialog } from "../../base/ui/dialog";
import { fill, h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import { objectName } from "../../base/ui/object-name";
import type { Bench } from "../../kit/bench";
import { sameValue } from "../../state/doc";
import { inputOf, joined } from "../../state/files";
import { scenarioText } from "../scenario/text";
import { editFinder } from "./edits";
import { type Pending, pendingSteps, stepsOf } from "./pending";
import { record, stopRecording } from "./recording";
import { nextTime } from "./schedule";
import { notATime } from "./time";

/** Comparing larger resources after each edit would stall typing, so that waits for a button. */
const largestEagerText = 300_000;

function describe(pending: readonly Pending[]): string {
  const remark = (action: string) => (action === "patch" ? ", so that its earlier steps stand" : "");
  const names = pending.map(({ action, ref }) => `${action} ${objectName(ref)}${remark(action)}`);
  return names.slice(0, 2).join(", ") + (names.length > 2 ? ` and ${names.length - 2} more` : "");
}

export function showRecordingBar(bench: Bench): void {
  const { store, signal } = bench;
  const find = editFinder();
  let pending: Pending[] = [];
  let stray: string | undefined;
  let steps: ReturnType<typeof stepsOf> = [];
  /** The resources when a button was last pressed. */
  let examined: string | undefined;
  /** Why the edits cannot become steps now. */
  let obstacle: string | false = false;
  /** The resources when the webhook was last asked. Their edits are in the scenario, though not applied. */
  let admitted: string | undefined;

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

  const isPending = () => pending.length > 0 || stray !== undefined;

  function examine(): string {
    examined = joined(bench.currentDoc().resources);
    draw();
    return examined;
  }

  function add(action: "apply" | "admit") {
    const resources = examine();
    if ((action === "apply" ? apply : admit).disabled) return;
    if (action === "admit") admitted = resources;
    record(bench, action, at.value.trim(), pending);
    bench.editors.resources.view.focus();
  }

  function finish() {
    const resources = examine();
    if (!isPending() || (resources === admitted && pending.every(({ text }) => text))) return stopRecording(bench);
    const end = (applying: boolean) => () => {
      dialog.close();
      if (applying) add("apply");
      stopRecording(bench);
    };
    const dialog = openDialog(
      bench.element,
      "Some edits are in no step",
      "narrow",
      h("p", { class: "message" }, obstacle || `Still to record: ${describe(pending)}.`),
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
    const { doc, answer } = store.state;
    bar.hidden = doc.recordedResources === undefined;
    if (doc.recordedResources === undefined) return;
    const earlier = [doc.startingResources ?? [], doc.recordedResources] as const;
    const resources = joined(doc.resources);
    const changed = earlier.some((files) => !sameValue(files, doc.resources));
    const deferred = changed && resources.length > largestEagerText && resources !== examined;
    const edits = changed && !deferred ? find(joined(earlier[0]), joined(earlier[1]), resources) : undefined;
    pending = pendingSteps(edits?.changed ?? [], steps, doc.namespace);
    stray = edits?.stray?.replace(/\s+/g, " ");
    // Broken YAML can read as a deletion, so only a text that the engine has read is recorded.
    const read = sameValue(answer?.doc.resources, doc.resources);
    const error = answer?.result.diagnostics.find(
      (each) => each.severity === "error" && inputOf(doc, each) === "resources",
    );
    obstacle =
      (read &&
        error &&
        `Mend the error on line ${error.line}${doc.resources.length > 1 ? ` of ${error.file}` : ""} first.`) ||
      (stray && `"${clip(stray, 30)}" needs an apiVersion, a kind and a name to become a step.`) ||
      notATime(at.value);
    apply.disabled = !read || Boolean(obstacle) || !(deferred || isPending());
    admit.disabled = apply.disabled || (!deferred && !pending.some(({ text }) => text));
    const text =
      obstacle ||
      describe(pending) ||
      (deferred ? "There may be edits to record." : "Edit, add or remove objects below.");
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
  store.watch(signal, ({ doc, answer }) => [doc.resources, doc.recordedResources, doc.scenario, answer], draw);
}
