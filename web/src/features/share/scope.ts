// Which part of the work is shared: nothing that the user cannot see, and nothing less without a word.

import { h } from "../../base/ui/dom";
import { type Doc, emptyDoc, inputs, sameValue, withoutRecording } from "../../state/doc";
import { filesOf, lengthOf } from "../../state/files";

const hiddenWhenBare = inputs.filter((input) => input !== "config");

export const hasUnrecordedEdits = (doc: Doc) => !sameValue(doc.resources, doc.recordedResources ?? doc.resources);

/** During a recording, `onScreen` chooses the edited resources over those that the timeline starts from. */
export function sharedPart(work: Doc, onScreen: boolean): Doc {
  const doc = withoutRecording(onScreen ? { ...work, startingResources: undefined } : work);
  if (!doc.bare) return doc;
  return { ...doc, ...Object.fromEntries(hiddenWhenBare.map((input) => [input, emptyDoc[input]])), values: {} };
}

export function scopeNote(work: Doc, choose: (onScreen: boolean) => void): HTMLElement | undefined {
  if (work.bare) {
    if (hiddenWhenBare.every((input) => lengthOf(filesOf(work, input)) === 0)) return undefined;
    return h("p", { class: "muted" }, "Only the template is shared, and not the texts that bare-template mode hides.");
  }
  if (sameValue(work.resources, work.startingResources ?? work.resources)) return undefined;
  const unrecorded = hasUnrecordedEdits(work);
  const option = (onScreen: boolean, label: string) => {
    const checked = onScreen === unrecorded;
    const radio = h("input", { type: "radio", name: "shared-resources", checked, onchange: () => choose(onScreen) });
    return h("label", { class: "row" }, radio, label);
  };
  return h(
    "div",
    { class: "stack", role: "radiogroup", "aria-label": "Resources to share" },
    h("h3", {}, "You are recording. Share the resources"),
    option(true, "as they are on screen, so the timeline starts from those"),
    option(false, `as the recording began, with its steps${unrecorded ? " but not the edits since the last" : ""}`),
  );
}
