// The engine counts columns in code points from 1; the editor counts UTF-16 units from the start of the text.

import type { Text } from "@codemirror/state";
import type { Place } from "../../engine/protocol";

/** A place past the end of its line or of the text gives that end. */
export function offsetOf(doc: Text, line = 1, column = 1): number {
  if (line > doc.lines) return doc.length;
  const { from, text } = doc.line(Math.max(1, line));
  let offset = 0;
  for (let passed = 1; passed < column && offset < text.length; passed++) {
    offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
  }
  return from + offset;
}

export function placeOf(doc: Text, offset: number): { line: number; column: number } {
  const line = doc.lineAt(offset);
  return { line: line.number, column: [...line.text.slice(0, offset - line.from)].length + 1 };
}

/** A place with no end gives an empty range. */
export function rangeOf(doc: Text, place: Place): { from: number; to: number } {
  const from = offsetOf(doc, place.line, place.column);
  return { from, to: place.endLine ? Math.max(from, offsetOf(doc, place.endLine, place.endColumn)) : from };
}

/** The range to underline: for a place with no end, the word there, or the line's text if it has no column either. */
export function markedRange(doc: Text, place: Place): { from: number; to: number } {
  const { from, to } = rangeOf(doc, place);
  if (to > from) return { from, to };
  const rest = doc.sliceString(from, Math.min(doc.lineAt(from).to, from + 200));
  const [, skipped = "", marked = ""] = (place.column ? /^()([\w-]+|\S{1,2}|\s?)/u : /^(\s*)(.*)/).exec(rest) ?? [];
  return { from: from + skipped.length, to: from + skipped.length + marked.length };
}
