// Turns an entry's flat list of fields into the indented rows of the comparison.

import type { LynqField } from "../../engine/protocol";

/** One key or list item on the way to a field. */
export interface Segment {
  readonly label: string;
  /** Selects this key or item. It is absent when no path could keep it. */
  readonly path: string | undefined;
}

/** A field, or the heading of several. A run of keys with one child each shares a row. */
export interface Row {
  readonly depth: number;
  readonly segments: readonly Segment[];
  readonly field?: LynqField;
}

/** `fields` must be in reading order, where those with a common beginning stand together. */
export function rowsOf(fields: readonly LynqField[], level = 0, depth = 0): Row[] {
  const groups: LynqField[][] = [];
  for (const field of fields) {
    const last = groups.at(-1);
    if (last && field.labels.length > level && last[0]?.labels[level] === field.labels[level]) last.push(field);
    else groups.push([field]);
  }
  return groups.flatMap((group) => {
    const sample = group.find((field) => field.path) ?? (group[0] as LynqField);
    let end = level + 1;
    while (end < sample.labels.length && group.every((field) => field.labels[end] === sample.labels[end])) end++;
    const from = Math.min(level, sample.labels.length - 1);
    const segments = sample.labels.slice(from, end).map((label, index) => ({
      label,
      path: sample.path && `$${sample.steps.slice(0, from + index + 1).join("")}`,
    }));
    if (group.length === 1) return [{ depth, segments, field: sample }];
    return [{ depth, segments }, ...rowsOf(group, end, depth + 1)];
  });
}
