// What the stores and the URLs hold at a moment, and what a render read from the API.

import { type Child, h } from "../../base/ui/dom";
import { clip, count } from "../../base/ui/format";
import { paged } from "../../base/ui/paged";
import type { TimelineEffect, TimelineRender, TimelineWatchLane } from "../../engine/protocol";
import { type Moment, type Story, urlStates } from "./story";

interface Held {
  readonly object: string;
  readonly keys?: string[];
  /** What this very moment did to the object. */
  readonly effect?: TimelineEffect | undefined;
}

const effectTones: Partial<Record<TimelineEffect, string>> = {
  added: "ok",
  updated: "info",
  moved: "info",
  removed: "error",
};

/** A store's objects, with those that the moment touched first, even if it left them outside. */
function heldAt(story: Story, watch: TimelineWatchLane, moment: Moment): { size: number; rows: Held[] } {
  const held = new Map<string, Held>(watch.initial.map((each) => [each.object, each]));
  const touched = new Map<string, Held>();
  for (const { step, effect, object, keys } of watch.changes) {
    const index = story.stepMoments[step]?.index ?? Infinity;
    if (index > moment.index) break;
    if (index === moment.index) touched.set(object, { object, keys, effect });
    if (effect === "removed") held.delete(object);
    else if (effect !== "outside") held.set(object, { object, keys });
  }
  const others = [...held.values()].filter(({ object }) => !touched.has(object));
  return { size: held.size, rows: [...touched.values(), ...others.sort((a, b) => (a.object < b.object ? -1 : 1))] };
}

function heldRow({ object, keys = [], effect }: Held): HTMLElement {
  const gone = effect === "removed" || effect === "outside";
  return h(
    "div",
    { class: "entry row wraps" },
    h(gone ? "s" : "span", { class: "mono" }, clip(object, 300)),
    effect && h("span", { class: `badge ${effectTones[effect] ?? ""}` }, effect === "ignored" ? "unchanged" : effect),
    h("span", { class: "grow" }),
    keys.map((key) => h("code", { class: "chip" }, clip(key, 120) || '""')),
  );
}

function heading(name: string, badge: Child, remark?: string): HTMLElement {
  return h(
    "div",
    { class: "entry row wraps tl-heading" },
    h("strong", { class: "mono" }, clip(name, 300)),
    badge,
    h("span", { class: "grow" }),
    remark && h("span", { class: "small muted" }, clip(remark, 300)),
  );
}

export function drawStores(story: Story, moment: Moment): Child {
  const past = story.moments.slice(0, moment.index + 1);
  const transitions = new Map(past.flatMap(({ subject, transition }) => (transition ? [[subject, transition]] : [])));
  const stores = story.chart.watches
    .map((watch) => ({ watch, ...heldAt(story, watch, moment) }))
    .sort((a, b) => Number(Boolean(b.rows[0]?.effect)) - Number(Boolean(a.rows[0]?.effect)));
  if (stores.length + transitions.size === 0) return h("p", { class: "empty" }, "The config watches nothing.");
  return [
    stores.map(({ watch, size, rows }) => [
      heading(
        watch.key,
        h("span", { class: "badge" }, count(size, watch.onDemand ? "key" : "object")),
        `by ${watch.indexBy.join(", ")}`,
      ),
      paged(rows, heldRow, 30),
    ]),
    paged([...transitions], ([url = "", { state, body }]) => [
      heading(
        url,
        h("span", { class: `badge ${urlStates[state].tone}` }, urlStates[state].label),
        "what a render sees",
      ),
      h("pre", { class: "entry message" }, body.trimEnd() || '""'),
    ]),
  ];
}

export function drawReads({ apiReads, cacheHits, reads = [] }: TimelineRender): Child {
  const rest = apiReads + cacheHits - reads.length;
  if (apiReads + cacheHits === 0) {
    return h("p", { class: "empty" }, "This render read nothing from the API. Only a store: on-demand does.");
  }
  return [
    h("p", { class: "entry tl-heading" }, `${count(apiReads, "API read")}, ${count(cacheHits, "cache hit")}`),
    paged(reads, ({ store, object, cached }) =>
      h(
        "div",
        { class: "entry row wraps" },
        h("span", { class: cached ? "badge" : "badge info" }, cached ? "cache" : "API"),
        h("code", { class: "grow" }, clip(object, 300)),
        h("code", { class: "muted" }, clip(store, 100)),
      ),
    ),
    rest > 0 && h("p", { class: "more muted" }, `${count(rest, "more is", "more are")} not listed.`),
  ];
}
