// Draws the part of the lanes that is in view. What would overlap is merged, so the work is bounded by the width.

import { type Child, h } from "../../base/ui/dom";
import { clip, count } from "../../base/ui/format";
import type { Lane, Mark, Span } from "./lanes";
import type { Scale } from "./scale";
import { type Glyph, titleOf } from "./story";
import { timeText } from "./time";

/** A scale in pixels, and the stretch of them to draw. */
export interface Viewport {
  readonly scale: Scale;
  readonly length: number;
  readonly left: number;
  readonly right: number;
}

export const xOf = ({ scale, length }: Viewport, ms: number) => scale.shareOf(ms) * length;

export function glyph({ shape, tone, hollow }: Glyph, classes = ""): HTMLElement {
  return h("span", { class: `tl-glyph ${shape} ${tone} ${hollow ? "hollow" : ""} ${classes}` });
}

function placed(element: HTMLElement, left: number, width?: number): HTMLElement {
  element.style.left = `${left}px`;
  if (width !== undefined) element.style.width = `${width}px`;
  return element;
}

/** Marks that are too close to tell apart. */
export interface Cluster {
  readonly x: number;
  readonly marks: Mark[];
}

const markPixels = 9;

export function clustersOf(lane: Lane, view: Viewport): Cluster[] {
  const clusters: Cluster[] = [];
  for (const mark of lane.marks) {
    const [x, last] = [xOf(view, mark.moment.atMs), clusters.at(-1)];
    if (last && x - last.x < markPixels) last.marks.push(mark);
    else clusters.push({ x, marks: [mark] });
  }
  return clusters.filter(({ x }) => x >= view.left && x <= view.right);
}

/** A cluster is drawn as the mark that matters most, so that a failure is never hidden. */
function weight({ glyph: { tone, shape, hollow } }: Mark): number {
  return (tone === "error" ? 8 : 0) + (shape === "tick" ? 0 : 4) + (tone === "warning" ? 2 : 0) + (hollow ? 0 : 1);
}

/** From this many marks on, a cluster is a bar, whose height compares it with the `largest` of its lane. */
const crowd = 6;

function drawCluster({ x, marks }: Cluster, largest: number): HTMLElement {
  const chief = marks.reduce((a, b) => (weight(b) > weight(a) ? b : a));
  const element = glyph(chief.glyph, marks.length > 1 ? "several" : "");
  if (marks.length >= crowd) {
    element.className = `tl-crowd ${chief.glyph.tone}`;
    element.style.setProperty("--part", String(Math.sqrt(marks.length / largest)));
  }
  const lines = marks
    .slice(0, 4)
    .map(({ moment }) => `${timeText(moment.atMs)} ${titleOf(moment)}: ${clip(moment.sentence, 200)}`);
  element.title = [...lines, ...(marks.length > 4 ? [`and ${count(marks.length - 4, "other")}`] : [])].join("\n");
  return placed(element, x);
}

function drawSpans(spans: readonly Span[], view: Viewport): HTMLElement[] {
  const merged: { from: number; to: number; span: Span }[] = [];
  for (const span of spans) {
    const [from, to] = [Math.max(view.left, xOf(view, span.fromMs)), Math.min(view.right, xOf(view, span.toMs))];
    const last = merged.at(-1);
    if (to < from) continue;
    if (last?.span.classes === span.classes && from - last.from < markPixels / 2) last.to = to;
    else merged.push({ from, to, span });
  }
  return merged.map(({ from, to, span }) =>
    placed(h("span", { class: `tl-span ${span.classes}`, title: span.title }), from, to - from),
  );
}

export function drawLane(lane: Lane, view: Viewport): Child {
  const clusters = clustersOf(lane, view);
  const largest = Math.max(...clusters.map(({ marks }) => marks.length));
  return [drawSpans(lane.spans, view), clusters.map((cluster) => drawCluster(cluster, largest))];
}

/** The labels of the axis, and the grid lines and folds that run down through the lanes. */
export function drawAxis(view: Viewport): { labels: Child; grid: Child } {
  const { scale, length, left, right } = view;
  const ticks = scale.ticks(left / length, right / length, length);
  const folds = scale.folds
    .map((fold) => ({ ...fold, from: xOf(view, fold.fromMs), to: xOf(view, fold.toMs) }))
    .filter(({ from, to }) => to >= left && from <= right && to - from >= markPixels);
  return {
    labels: [
      ticks.map((ms) => placed(h("span", { class: "tl-tick" }, timeText(ms)), xOf(view, ms))),
      folds.map(({ from, to, fromMs, toMs }) =>
        placed(h("span", { class: "tl-fold", title: `${timeText(toMs - fromMs)} of quiet, folded` }), from, to - from),
      ),
    ],
    grid: ticks.map((ms) => placed(h("span", { class: "tl-grid" }), xOf(view, ms))),
  };
}
