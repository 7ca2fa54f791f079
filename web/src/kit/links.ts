// Buttons that lead from a panel into the user's text.

import { button } from "../base/ui/buttons";
import { type Child, h } from "../base/ui/dom";
import { clip } from "../base/ui/format";
import type { Fix, Frame, Place } from "../engine/protocol";
import type { Doc } from "../state/doc";
import { inputOf, isInChart, labelOf } from "../state/files";
import type { Bench } from "./bench";

export function placeText(bench: Bench, place: Place): string {
  return [labelOf(bench.store.state.doc, place.file ?? ""), place.line, place.column].filter(Boolean).join(":");
}

/** Leads to a place. A place in no editor gives its label as plain text. */
export function placeLink(bench: Bench, place: Place | undefined, label?: string): Child {
  const text = label ?? (place ? placeText(bench, place) : "");
  const { doc } = bench.store.state;
  if (!place?.line || !(inputOf(doc, place) || isInChart(doc, place)))
    return text && h("span", { class: "mono" }, text);
  const key = `${placeText(bench, place)} ${text}`;
  return h("button", { type: "button", class: "link mono", "data-key": key, onclick: () => bench.reveal(place) }, text);
}

/** The snippets and macros that led to a place, innermost first. A long chain keeps its two ends. */
export function chainLinks(bench: Bench, chain: readonly Frame[] = []): Child {
  const link = (frame: Frame) =>
    h(
      "span",
      { class: "muted" },
      `in ${clip(frame.name, 80)}`,
      frame.line ? [", from ", placeLink(bench, frame, `line ${frame.line}`)] : "",
    );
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
