// Buttons that lead from a panel into the user's text.

import { button } from "../base/ui/buttons";
import { type Child, h } from "../base/ui/dom";
import { clip } from "../base/ui/format";
import type { Fix, Frame, Place } from "../engine/protocol";
import type { Doc } from "../state/doc";
import { inputOf, isInChart, labelOf } from "../state/files";
import type { Bench } from "./bench";
import { movedPlace } from "./moved-place";

export function placeText(bench: Bench, place: Place): string {
  return [labelOf(bench.store.state.doc, place.file ?? ""), place.line, place.column].filter(Boolean).join(":");
}

const shownDoc = ({ store }: Bench) => store.state.good?.doc ?? store.state.doc;

/**
 * Leads to a place of the document `about`, by default that of the output, wherever edits have moved it since.
 * A place in no editor gives its label as plain text.
 */
export function placeLink(bench: Bench, place: Place | undefined, label?: string, about = shownDoc(bench)): Child {
  const { doc } = bench.store.state;
  const text = label ?? (place ? placeText(bench, movedPlace(place, about, doc)) : "");
  if (!place?.line || !(inputOf(doc, place) || isInChart(doc, place)))
    return text && h("span", { class: "mono" }, text);
  const key = `${placeText(bench, place)} ${text}`;
  const onclick = () => bench.reveal(movedPlace(place, about, bench.currentDoc()));
  return h("button", { type: "button", class: "link mono", "data-key": key, onclick }, text);
}

/** The snippets and macros that led to a place, innermost first. A long chain keeps its two ends. */
export function chainLinks(bench: Bench, place: Place & { chain?: readonly Frame[] }, about = shownDoc(bench)): Child {
  const { doc } = bench.store.state;
  const link = (frame: Frame) => {
    const { line } = movedPlace(frame, about, doc);
    const label = frame.file === place.file ? `line ${line}` : `${labelOf(doc, frame.file ?? "")}:${line}`;
    const from = frame.line ? [", from ", placeLink(bench, frame, label, about)] : "";
    return h("span", { class: "muted" }, `in ${clip(frame.name, 80)}`, from);
  };
  const { chain = [] } = place;
  if (chain.length <= 8) return chain.map(link);
  return [
    chain.slice(0, 5).map(link),
    h("span", { class: "muted" }, `… ${chain.length - 7} more …`),
    chain.slice(-2).map(link),
  ];
}

/** `doc` is the document that the fix was worked out for. */
export function fixButton(bench: Bench, fix: Fix, doc: Doc): HTMLElement {
  return button(clip(fix.title, 80), () => bench.applyFix(fix, doc), { icon: "fix", class: "button fix" });
}
