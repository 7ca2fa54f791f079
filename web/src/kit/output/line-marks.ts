// What is marked on the lines of a rendered file.

import { clip } from "../../base/ui/format";
import type { Result } from "../../engine/protocol";
import { diff } from "./diff";
import { Lines } from "./lines";
import type { Dressing } from "./viewer";

/** Beyond this many lines between the first change and the last, comparing would take time from typing. */
const largestLitRange = 20_000;

/** The class of each line, counted from 0, that differs from the text before. A removal marks the line after it. */
export function changedLines(before: string | undefined, lines: Lines): Map<number, string> {
  const changed = new Map<number, string>();
  for (const { fromB, toB } of (before === undefined ? [] : diff(new Lines(before), lines, largestLitRange)) ?? []) {
    if (fromB === toB) changed.set(Math.min(fromB, lines.length - 1), fromB < lines.length ? "cut" : "cut-below");
    for (let index = fromB; index < toB; index++) changed.set(index, "changed");
  }
  return changed;
}

/** The worst finding of the HAProxy check on each line, counted from 0. */
export function findingsIn(result: Result | undefined, path: string): Map<number, Dressing> {
  const findings = new Map<number, Dressing>();
  for (const { output, severity, message } of result?.diagnostics ?? []) {
    if (output?.file !== path || !output.line || findings.get(output.line - 1)?.classes === "error") continue;
    findings.set(output.line - 1, { classes: severity, note: clip(message, 200) });
  }
  return findings;
}
