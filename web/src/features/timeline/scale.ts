// Maps time to a share of the chart's length. Quiet stretches can be folded, which gives a burst its room.

import { timeText } from "./time";

export interface Scale {
  /** From 0 to 1. */
  shareOf(ms: number): number;
  /** The stretches that are drawn shorter than they are. */
  readonly folds: readonly { readonly fromMs: number; readonly toMs: number }[];
  /** The times to label between two shares, when the whole chart is `pixels` long. */
  ticks(from: number, to: number, pixels: number): number[];
}

/** The pixels that two close moments should be apart, and the fewest for which folding is still worth it. */
const wanted = 16;
const least = 3;
/** A fold is at least this many times as long as the gap of a burst. */
const foldRatio = 2;

/** The index of the last number that is not above `value`, in a sorted list. */
function floorIndex(sorted: readonly number[], value: number): number {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((sorted[middle] as number) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The length that longer gaps are cut to, so that the short ones can be told apart in `pixels`. */
function longestGap(betweenMoments: readonly number[], gaps: readonly number[], pixels: number): number {
  const sorted = betweenMoments.toSorted((a, b) => a - b);
  const short = sorted[Math.min(1, Math.floor(sorted.length / 5))] ?? 1;
  const room = (longest: number) => (pixels * short) / gaps.reduce((sum, gap) => sum + Math.min(gap, longest), 0);
  if (room(Infinity) >= 0.7 * wanted || room(foldRatio * short) < least) return Infinity;
  let longest = sorted.at(-1) ?? 1;
  while (longest > foldRatio * short && room(longest) < wanted) longest *= 0.9;
  return longest;
}

const roundSteps = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 15e3, 3e4, 6e4, 12e4, 3e5, 6e5, 18e5, 36e5];

/** The pixels that the label of a time needs. */
const labelWidth = (ms: number) => 7 * timeText(ms).length + 12;

const gapsOf = (sorted: readonly number[]) => sorted.slice(1).map((ms, index) => ms - (sorted[index] as number));

/** What a folded scale is made for. */
interface Folding {
  readonly pixels: number;
  /** When something happens. These decide whether to fold. */
  readonly moments: readonly number[];
  /** Further times, such as the ends of windows, that a fold must not swallow. */
  readonly edges: readonly number[];
}

export function scaleOf(
  endMs: number,
  { pixels, moments, edges }: Folding = { pixels: 0, moments: [], edges: [] },
): Scale {
  const end = Math.max(1, endMs);
  const knotsOf = (times: readonly number[]) =>
    [...new Set([0, end, ...times.filter((ms) => ms < end)])].sort((a, b) => a - b);
  const named = knotsOf(moments);
  const knots = knotsOf([...moments, ...edges]);
  const gaps = gapsOf(knots);
  const longest = longestGap(gapsOf(named), gaps, pixels);
  const offsets = [0];
  for (const gap of gaps) offsets.push((offsets.at(-1) as number) + Math.min(gap, longest));
  const total = offsets.at(-1) as number;
  const folds = gaps.flatMap((gap, index) =>
    gap > longest ? [{ fromMs: knots[index] as number, toMs: knots[index + 1] as number }] : [],
  );

  function shareOf(ms: number): number {
    const index = floorIndex(knots, ms);
    const [gap, passed] = [gaps[index], ms - (knots[index] as number)];
    return gap ? ((offsets[index] as number) + passed * Math.min(1, longest / gap)) / total : 1;
  }

  /** On a folded axis round times would stand at uneven distances, so it names the moments themselves. */
  function knotTicks(length: number): number[] {
    let free = -Infinity;
    return named.filter((ms) => {
      const [x, half] = [shareOf(ms) * length, labelWidth(ms) / 2];
      if (x - half < free) return false;
      free = x + half;
      return true;
    });
  }

  function ticks(from: number, to: number, length: number): number[] {
    if (folds.length > 0) return knotTicks(length).filter((ms) => shareOf(ms) >= from && shareOf(ms) <= to);
    const apart = (end * Math.max(48, labelWidth(end) + (length > 600 ? 28 : 14))) / length;
    const step = roundSteps.find((each) => each >= apart) ?? Math.ceil(apart / 36e5) * 36e5;
    const first = Math.ceil((Math.max(0, from) * end) / step);
    const last = Math.floor((Math.min(1, to) * endMs) / step);
    return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
  }

  return { shareOf, folds, ticks };
}
