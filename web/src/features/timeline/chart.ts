// The lanes, with zoom and a cursor. To the keyboard and a screen reader it is a slider over the moments.

import { button, iconButton } from "../../base/ui/buttons";
import { fill, h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import type { Bench } from "../../kit/bench";
import { type Lane, lanesOf } from "./lanes";
import { legend } from "./legend";
import { clustersOf, drawAxis, drawLane, type Viewport, xOf } from "./plot";
import { scaleOf } from "./scale";
import { sessionOf, update } from "./session";
import { type Moment, type Story, titleOf } from "./story";
import { timeText } from "./time";

/** The room at both ends of a lane, as in the style sheet. */
const inset = 20;
/** Browsers cap an element's width. */
const longest = 4_000_000;
const reach = 14;

/** The moment that a key leads to. Page Up and Page Down go from step to step. */
export function movedTo(key: string, { moments }: Story, picked: number): Moment | undefined {
  if (key === "PageDown") return moments.find(({ step, index }) => step && index > picked);
  if (key === "PageUp") return moments.findLast(({ step, index }) => step && index < picked);
  const [back, on] = [Math.max(0, picked - 1), Math.min(moments.length - 1, picked + 1)];
  const index = { ArrowLeft: back, ArrowUp: back, ArrowRight: on, ArrowDown: on, Home: 0, End: -1 }[key];
  return index === undefined ? undefined : moments.at(index);
}

export function chart(bench: Bench, signal: AbortSignal): { elements: HTMLElement[]; tools: HTMLElement } {
  const session = sessionOf(bench);
  let lanes: { lane: Lane; track: HTMLElement }[] = [];
  let view: Viewport = { scale: scaleOf(1), length: 1, left: 0, right: 0 };
  let [zoom, folding, room] = [1, true, 1];

  const axis = h("div", { class: "tl-track" });
  const corner = h("div", { class: "tl-name" });
  const grid = h("div", {});
  const cursor = h("span", { class: "tl-cursor" });
  const ring = h("span", { class: "tl-ring" });
  const rows = h("div", {});
  const head = h("div", { class: "tl-lane tl-axis" }, corner, axis);
  const paper = h("div", { class: "tl-paper" }, head, h("div", { class: "tl-under" }, grid, cursor), rows);
  const scroller = h(
    "div",
    {
      class: "tl-chart",
      "data-testid": "chart",
      role: "slider",
      tabindex: 0,
      "aria-label": "Moment",
      "aria-valuemin": 1,
      onscroll: draw,
      onkeydown: pressed,
      onclick: clicked,
      onpointermove: (event) => {
        if (event.pointerType === "mouse" && event.buttons === 1 && head.contains(event.target as Node)) clicked(event);
      },
    },
    paper,
  );
  const key = h("div", { class: "tl-legend small muted" });
  const fold = button("Fold", toggleFolding, {
    class: "button quiet",
    title: "Draw quiet stretches shorter than they are",
  });
  const zoomOut = iconButton("minus", "Zoom out", () => zoomBy(0.5), { "data-repeats": true });
  const zoomIn = iconButton("plus", "Zoom in", () => zoomBy(2), { "data-repeats": true });

  const picked = () => session.state.story?.moments[session.state.picked];
  const pointerX = ({ clientX }: MouseEvent) => clientX - axis.getBoundingClientRect().left;

  function draw() {
    view = { ...view, left: scroller.scrollLeft - 2 * inset, right: scroller.scrollLeft + room + 2 * inset };
    const drawn = drawAxis(view);
    fill(axis, drawn.labels);
    fill(grid, drawn.grid);
    for (const { lane, track } of lanes) fill(track, drawLane(lane, view));
    const moment = picked();
    if (!moment) return;
    const own = lanes.find(({ lane }) => lane.marks.some((mark) => mark.moment === moment));
    cursor.style.left = ring.style.left = `${xOf(view, moment.atMs)}px`;
    own?.track.append(ring);
  }

  function layOut() {
    const { story } = session.state;
    if (!story || scroller.clientWidth === 0) return;
    room = Math.max(40, scroller.clientWidth - corner.offsetWidth - 2 * inset);
    const folded = scaleOf(story.chart.endMs, {
      pixels: Math.max(room, 480),
      moments: story.moments.map(({ atMs }) => atMs),
      edges: lanes.flatMap(({ lane }) => lane.spans.map(({ toMs }) => toMs)),
    });
    const most = Math.max(1, Math.min(longest, 50 * story.chart.endMs) / room);
    zoom = Math.max(1, Math.min(zoom, most));
    view = { ...view, scale: folding ? folded : scaleOf(story.chart.endMs), length: room * zoom };
    paper.style.setProperty("--length", `${view.length}px`);
    fold.hidden = folded.folds.length === 0;
    fold.setAttribute("aria-pressed", String(folding));
    zoomOut.setAttribute("aria-disabled", String(zoom === 1));
    zoomIn.setAttribute("aria-disabled", String(zoom === most));
    fill(key, legend(story, view.scale.folds.length > 0));
    draw();
  }

  /** Keeps the point at `x`, the cursor by default, where it is on the screen. */
  function zoomBy(factor: number, x = xOf(view, picked()?.atMs ?? 0)) {
    const [share, shown] = [x / view.length, Math.max(0, Math.min(room, x - scroller.scrollLeft))];
    zoom *= factor;
    layOut();
    scroller.scrollLeft = share * view.length - shown;
    draw();
  }

  function toggleFolding() {
    folding = !folding;
    layOut();
    follow();
  }

  function follow() {
    const { story } = session.state;
    const moment = picked();
    if (!story || !moment) return;
    const x = xOf(view, moment.atMs);
    if (x < scroller.scrollLeft || x > scroller.scrollLeft + room + 1) scroller.scrollLeft = x - room / 2;
    const what = [titleOf(moment), moment.render === undefined && moment.subject].filter(Boolean).join(" ");
    scroller.setAttribute("aria-valuemax", String(story.moments.length));
    scroller.setAttribute("aria-valuenow", String(moment.index + 1));
    scroller.setAttribute("aria-valuetext", clip(`${timeText(moment.atMs)}, ${what}: ${moment.sentence}`, 600));
    draw();
    const row = ring.closest<HTMLElement>(".tl-lane");
    if (!row) return;
    const [top, bottom] = [row.offsetTop - head.offsetHeight, row.offsetTop + row.offsetHeight - scroller.clientHeight];
    scroller.scrollTop = Math.min(top, Math.max(bottom, scroller.scrollTop));
  }

  function pressed(event: KeyboardEvent) {
    const { story, picked: index } = session.state;
    if (!story || event.ctrlKey || event.metaKey || event.altKey) return;
    const factor = { "+": 2, "=": 2, "-": 0.5, "0": 0 }[event.key];
    const moment = movedTo(event.key, story, index);
    if (factor !== undefined) zoomBy(factor);
    else if (moment) update(bench, { picked: moment.index });
    else return;
    event.preventDefault();
  }

  /** A click picks the mark under it, or the next of those that lie there. Away from marks it picks by time alone. */
  function clicked(event: MouseEvent) {
    if ((event.target as Element).closest(".tl-name")) return;
    const x = pointerX(event);
    const own = lanes.find(({ track }) => track.parentElement?.contains(event.target as Node));
    const clusters = own ? clustersOf(own.lane, view) : [];
    const [near] = clusters.toSorted((a, b) => Math.abs(a.x - x) - Math.abs(b.x - x));
    const here = near && Math.abs(near.x - x) <= reach ? near.marks.map(({ moment }) => moment) : [];
    const current = here.findIndex(({ index }) => index === session.state.picked);
    const passed = session.state.story?.moments.findLast(({ atMs }) => xOf(view, atMs) <= Math.max(0, x) + 3);
    const moment = here[(current + 1) % here.length] ?? passed;
    if (moment && moment.index !== session.state.picked) update(bench, { picked: moment.index });
  }

  scroller.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoomBy(2 ** Math.max(-1, Math.min(1, -event.deltaY / 100)), pointerX(event));
    },
    { passive: false },
  );
  // Laying out can change the height, which the observer must not see within its own call.
  const resized = new ResizeObserver(() => requestAnimationFrame(layOut));
  resized.observe(scroller);
  signal.addEventListener("abort", () => resized.disconnect());

  session.watch(
    signal,
    (state) => [state.story],
    (story) => {
      if (!story) [zoom, folding] = [1, true];
      lanes = (story ? lanesOf(story) : []).map((lane) => ({ lane, track: h("div", { class: "tl-track" }) }));
      fill(
        rows,
        lanes.map(({ lane, track }) => h("div", { class: "tl-lane", "data-testid": "lane" }, nameOf(lane), track)),
      );
      layOut();
    },
  );
  session.watch(signal, (state) => [state.story, state.picked], follow);
  return {
    elements: [h("div", { class: "tl-top" }, scroller), key],
    tools: h("div", { class: "tools" }, fold, zoomOut, zoomIn),
  };
}

function nameOf({ name, detail }: Lane): HTMLElement {
  return h(
    "div",
    { class: "tl-name", title: clip([name, detail].filter(Boolean).join(", "), 400) },
    h("span", { class: detail ? "mono ellipsis" : "small ellipsis" }, clip(name, 200)),
    detail && h("span", { class: "tl-detail muted" }, detail),
  );
}
