// Turns edits of the resources into steps. All of a recording is in the document, so it is saved with the draft.

import type { Bench } from "../../kit/bench";
import { sameValue } from "../../state/doc";
import { dismiss, edit, notify } from "../../state/state";
import { scenarioText } from "../scenario/text";
import { Written } from "../scenario/yaml";
import type { Pending } from "./pending";
import { withSteps } from "./schedule";

const noticeKey = "recording";

/** An embed may have no resources editor. */
export const canRecord = (bench: Bench) => bench.editors.resources.element.isConnected;

export function startRecording(bench: Bench): void {
  const { resources, startingResources } = bench.currentDoc();
  if (startingResources === undefined) {
    bench.store.dispatch(dismiss(noticeKey));
    bench.store.dispatch(edit({ startingResources: resources, recordedResources: resources }));
  }
  bench.showInput("resources");
}

/** Adds a step for each object that differs. An admission changes nothing, so its edits are still open afterwards. */
export function record(bench: Bench, action: "apply" | "admit", at: string, pending: readonly Pending[]): void {
  const { resources } = bench.currentDoc();
  const steps =
    action === "apply"
      ? pending.map((each) => ({ [each.action]: each.value }))
      : pending.flatMap(({ text }) => (text === undefined ? [] : [{ admit: new Written(text) }]));
  const scenario = withSteps(scenarioText(bench), at, steps);
  bench.store.dispatch(edit(action === "apply" ? { scenario, recordedResources: resources } : { scenario }));
}

/** Brings the starting resources back. If that takes text out of the editor, a notice offers to undo it. */
export function stopRecording(bench: Bench): void {
  const { store } = bench;
  const { resources, startingResources, recordedResources } = bench.currentDoc();
  const { opened } = store.state;
  if (startingResources === undefined) return;
  store.dispatch(edit({ resources: startingResources, startingResources: undefined, recordedResources: undefined }));
  if (sameValue(resources, startingResources)) return;
  const run = () => {
    store.dispatch(dismiss(noticeKey));
    store.dispatch(edit({ resources, startingResources, recordedResources }));
  };
  const text = "The recording has ended, and the starting resources are back.";
  store.dispatch(notify({ key: noticeKey, tone: "info", text, action: { label: "Resume recording", run } }));
  // Resuming after a further edit would overwrite that edit.
  const offered = new AbortController();
  store.watch(
    offered.signal,
    (state) => [sameValue(state.doc.resources, startingResources) && state.opened === opened],
    (untouched) => {
      if (untouched) return;
      offered.abort();
      store.dispatch(dismiss(noticeKey));
    },
  );
}
