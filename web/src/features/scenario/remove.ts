// Removes a step from the scenario's text, and leaves the rest as the user wrote it.

import type { SyntaxNode } from "@lezer/common";
import type { Place } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { offsetOf } from "../../kit/editor/positions";
import type { Doc } from "../../state/doc";
import { edit, refuseEdit } from "../../state/state";
import { withoutAliases } from "./data";
import { lineStart } from "./syntax";
import { lineEnd, locate, splice } from "./text";

function withoutStep(given: string, offset: number): string | undefined {
  const holds = ({ from, to }: SyntaxNode) => from <= offset && offset < to;
  const step = locate(given, "steps").list?.getChildren("Item").find(holds);
  // Later steps may use an anchor of this one.
  const text = step ? withoutAliases(given, step.from, step.to) : given;
  const { list } = locate(text, "steps");
  const items = list?.getChildren("Item") ?? [];
  const index = items.findIndex(holds);
  const item = items[index];
  if (!item) return undefined;
  if (list?.name === "FlowSequence") {
    const [before, after] = [items[index - 1], items[index + 1]];
    return after ? splice(text, item.from, after.from) : splice(text, before?.to ?? item.from, list.to - 1);
  }
  return splice(text, lineStart(text, text.lastIndexOf("-", item.from)) - 1, lineEnd(text, item));
}

/** A removed step stays on the timeline until that is played again, and its button may be pressed once more. */
const removed = new WeakSet<Place>();

/** `doc` is the document that `place` refers to. */
export function removeStep(bench: Bench, doc: Doc, place: Place): void {
  const editor = bench.editors.scenario;
  if (!editor.shows(doc.scenario)) {
    const text = "The scenario has changed since this timeline was played, so no step was removed.";
    if (!removed.has(place)) bench.store.dispatch(refuseEdit(text));
    return;
  }
  const text = editor.view.state.doc;
  const scenario = withoutStep(text.toString(), offsetOf(text, place.line, place.column));
  removed.add(place);
  bench.store.dispatch(scenario ? edit({ scenario }) : refuseEdit("That step was not found: remove it by hand."));
}
