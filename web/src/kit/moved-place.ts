// A result names places in the text that it was made from, and that text may have been edited since.

import type { Place } from "../engine/protocol";
import type { Doc } from "../state/doc";
import { fileNamed } from "../state/files";
import { type Change, diff } from "./output/diff";
import { Lines } from "./output/lines";

/** A panel draws many links into the same pair of texts. */
let last = { before: "", after: "", changes: [] as readonly Change[] };

function changesBetween(before: string, after: string): readonly Change[] {
  if (last.before !== before || last.after !== after) {
    const linesOf = (text: string) => new Lines(text.replace(/\r\n?/g, "\n"));
    last = { before, after, changes: diff(linesOf(before), linesOf(after)) ?? [] };
  }
  return last.changes;
}

/** Where a place of one document is in a later one. A line that was changed or removed gives what stands there now. */
export function movedPlace(place: Place, from: Doc, to: Doc): Place {
  const [before, after] = [fileNamed(from, place.file)?.text, fileNamed(to, place.file)?.text];
  if (!place.line || before === undefined || after === undefined || before === after) return place;
  const index = place.line - 1;
  const change = changesBetween(before, after).findLast(({ fromA }) => fromA <= index);
  if (!change) return place;
  const { fromA, toA, fromB, toB } = change;
  if (index >= toA) return { file: place.file, line: place.line + toB - toA, column: place.column };
  return { file: place.file, line: 1 + fromB + Math.max(0, Math.min(index - fromA, toB - fromB - 1)) };
}
