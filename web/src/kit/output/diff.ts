// A patience diff of lines: lines that occur once on each side anchor it, so that a moved backend reads as one
// change, and the time stays near linear however much differs.

import type { Lines } from "./lines";

/** Lines `fromA` up to `toA` of the old text became `fromB` up to `toB` of the new. They count from 0. */
export interface Change {
  fromA: number;
  toA: number;
  fromB: number;
  toB: number;
}

type Pair = readonly [a: number, b: number];

/** The largest table that the exact comparison fills, and how often anchors are sought between anchors. */
const largestTable = 250_000;
const deepest = 8;

/** Returns the changes in order, or undefined if more than `limit` lines lie between the first and the last. */
export function diff(a: Lines, b: Lines, limit = Number.POSITIVE_INFINITY): Change[] | undefined {
  if (a.text === b.text) return [];
  const whole = trim(a, b, { fromA: 0, toA: a.length, fromB: 0, toB: b.length });
  if (Math.max(whole.toA - whole.fromA, whole.toB - whole.fromB) > limit) return undefined;
  const changes: Change[] = [];
  compare(a, b, whole, 0, changes);
  return changes;
}

function trim(a: Lines, b: Lines, range: Change): Change {
  let { fromA, toA, fromB, toB } = range;
  const fits = (stride: number) => Math.min(toA - fromA, toB - fromB) >= stride;
  // Most of a large text is the same after an edit, and is passed in long strides.
  for (const stride of [1000, 1]) {
    for (; fits(stride) && a.slice(fromA, fromA + stride) === b.slice(fromB, fromB + stride); fromB += stride)
      fromA += stride;
  }
  for (const stride of [1000, 1]) {
    for (; fits(stride) && a.slice(toA - stride, toA) === b.slice(toB - stride, toB); toB -= stride) toA -= stride;
  }
  return { fromA, toA, fromB, toB };
}

function compare(a: Lines, b: Lines, range: Change, depth: number, changes: Change[]): void {
  const cells = (range.toA - range.fromA) * (range.toB - range.fromB);
  let pairs = cells > 0 && depth < deepest ? anchors(a, b, range) : [];
  if (pairs.length === 0 && cells > 0 && cells <= largestTable) pairs = commonLines(a, b, range);
  if (pairs.length === 0) {
    if (range.fromA < range.toA || range.fromB < range.toB) changes.push(range);
    return;
  }
  let { fromA, fromB } = range;
  for (const [toA, toB] of [...pairs, [range.toA, range.toB] as const]) {
    if (fromA < toA || fromB < toB) compare(a, b, trim(a, b, { fromA, toA, fromB, toB }), depth + 1, changes);
    [fromA, fromB] = [toA + 1, toB + 1];
  }
}

/** Maps each line to its index, or to -1 if it repeats. */
function positions(lines: Lines, from: number, to: number): Map<string, number> {
  const found = new Map<string, number>();
  for (let index = from; index < to; index++) {
    const line = lines.at(index);
    found.set(line, found.has(line) ? -1 : index);
  }
  return found;
}

/** The longest run of unique lines that is in the same order on both sides. */
function anchors(a: Lines, b: Lines, range: Change): Pair[] {
  interface Card {
    pair: Pair;
    before: Card | undefined;
  }
  const inB = positions(b, range.fromB, range.toB);
  const piles: Card[] = [];
  for (const [line, indexA] of positions(a, range.fromA, range.toA)) {
    const indexB = inB.get(line) ?? -1;
    if (indexA < 0 || indexB < 0) continue;
    let [low, high] = [0, piles.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((piles[middle] as Card).pair[1] < indexB) low = middle + 1;
      else high = middle;
    }
    piles[low] = { pair: [indexA, indexB], before: piles[low - 1] };
  }
  const pairs: Pair[] = [];
  for (let card = piles.at(-1); card; card = card.before) pairs.push(card.pair);
  return pairs.reverse();
}

/** A longest common subsequence, by the usual table. */
function commonLines(a: Lines, b: Lines, { fromA, toA, fromB, toB }: Change): Pair[] {
  const width = toB - fromB + 1;
  const table = new Uint16Array((toA - fromA + 1) * width);
  const cell = (i: number, j: number) => (i - fromA) * width + j - fromB;
  const best = (i: number, j: number) => table[cell(i, j)] ?? 0;
  for (let i = toA - 1; i >= fromA; i--) {
    const line = a.at(i);
    for (let j = toB - 1; j >= fromB; j--) {
      table[cell(i, j)] = line === b.at(j) ? best(i + 1, j + 1) + 1 : Math.max(best(i + 1, j), best(i, j + 1));
    }
  }
  const pairs: Pair[] = [];
  for (let i = fromA, j = fromB; i < toA && j < toB; ) {
    if (a.at(i) === b.at(j)) pairs.push([i++, j++]);
    else if (best(i + 1, j) >= best(i, j + 1)) i++;
    else j++;
  }
  return pairs;
}
