import { plainLine } from "../../base/highlight/tokens";
import type { Files } from "../../state/state";
import { diff } from "./diff";
import { Lines } from "./lines";
import type { Dressing, Sheet } from "./viewer";

export interface Comparison {
  /** A unified diff, ready for a Viewer. Its text is also what `patch` reads. */
  sheet: Sheet;
  added: number;
  removed: number;
}

const context = 3;

/** The paths that were added, removed or changed. */
export function changedPaths(before: Files, after: Files): string[] {
  return [...new Set([...Object.keys(after), ...Object.keys(before)])].filter((path) => before[path] !== after[path]);
}

export function compareFiles(before: Files, after: Files): Comparison {
  const rows: string[] = [];
  const kinds: string[] = [];
  const numbers: number[] = [];
  const put = (text: string, kind: string, number = 0) => {
    rows.push(text);
    kinds.push(kind);
    numbers.push(number);
  };

  for (const path of changedPaths(before, after)) {
    const [had, has] = [Object.hasOwn(before, path), Object.hasOwn(after, path)];
    const [a, b] = [new Lines(had ? (before[path] ?? "") : ""), new Lines(has ? (after[path] ?? "") : "")];
    const name = path.replace(/\p{Cc}/gu, "?");
    put(`--- ${had ? `a/${name}` : "/dev/null"}`, "heading");
    put(`+++ ${has ? `b/${name}` : "/dev/null"}`, "heading");
    const hunks = groupNear(diff(a, b) ?? []);
    for (const hunk of hunks) {
      const [first, last] = [hunk[0], hunk.at(-1)];
      if (!first || !last) continue;
      const [lead, trail] = [Math.min(context, first.fromB), Math.min(context, b.length - last.toB)];
      const span = (from: number, to: number) => `${to > from ? from + 1 : from},${to - from}`;
      put(
        `@@ -${span(first.fromA - lead, last.toA + trail)} +${span(first.fromB - lead, last.toB + trail)} @@`,
        "hunk",
      );
      let at = first.fromB - lead;
      for (const { fromA, toA, fromB, toB } of hunk) {
        for (; at < fromB; at++) put(` ${b.at(at)}`, "", at + 1);
        for (let index = fromA; index < toA; index++) put(`-${a.at(index)}`, "removed");
        for (; at < toB; at++) put(`+${b.at(at)}`, "added", at + 1);
      }
      for (; at < last.toB + trail; at++) put(` ${b.at(at)}`, "", at + 1);
    }
  }

  const dress = (index: number): Dressing => ({ classes: kinds[index] ?? "", label: String(numbers[index] || "") });
  return {
    sheet: { lines: new Lines(rows.length ? `${rows.join("\n")}\n` : ""), highlight: plainLine, dress },
    added: kinds.filter((kind) => kind === "added").length,
    removed: kinds.filter((kind) => kind === "removed").length,
  };
}

/** Changes whose context would touch share a hunk. */
function groupNear<Each extends { fromB: number; toB: number }>(changes: readonly Each[]): Each[][] {
  const groups: Each[][] = [];
  for (const change of changes) {
    const group = groups.at(-1);
    const previous = group?.at(-1);
    if (group && previous && change.fromB - previous.toB <= 2 * context) group.push(change);
    else groups.push([change]);
  }
  return groups;
}
