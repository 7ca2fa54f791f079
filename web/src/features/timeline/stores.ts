// What the stores and the URLs hold at a moment, and what a render read from the API.

import { type Child, h } from "../../base/ui/dom";
import { clip, count } from "../../base/ui/format";
import { paged } from "../../base/ui/paged";
import type { TimelineEffect, TimelineRender, TimelineWatchLane } from "../../engine/protocol";
import { holdsAt, type Moment, renderAt, type Story, urlStates } from "./story";

interface Row {
  readonly object: string;
  readonly keys?: string[];
  /** What this very moment did to the object. */
  readonly effect?: TimelineEffect | undefined;
  /** Why renders do not see the object as the store has it. */
  readonly hold?: string;
}

const effectTones: Partial<Record<TimelineEffect, string>> = {
  added: "ok",
  updated: "info",
  moved: "info",
  removed: "error",
};

/** A store's objects, with those that the moment touched first, even if it left them outside. */
function rowsAt(story: Story, watch: TimelineWatchLane, moment: Moment): { size: number; rows: Row[] } {
  const stored = new Map<string, Row>(watch.initial.map((each) => [each.object, each]));
  const touched = new Map<string, Row>();
  for (const { step, effect, object, keys } of watch.changes) {
    const index = story.stepMoments[step]?.index ?? Infinity;
    if (index > moment.index) break;
    if (index === moment.index) touched.set(object, { object, keys, effect });
    if (effect === "removed") stored.delete(object);
    else if (effect !== "outside") stored.set(object, { object, keys });
  }
  for (const { stores, object, sentence } of holdsAt(story, renderAt(story, moment))) {
    const row = touched.get(object) ?? stored.get(object) ?? { object };
    if (stores.includes(watch.key)) touched.set(object, { ...row, hold: sentence });
  }
  const others = [...stored.values()].filter(({ object }) => !touched.has(object));
  return { size: stored.size, rows: [...touched.values(), ...others.sort((a, b) => (a.object < b.object ? -1 : 1))] };
}

function drawRow({ object, keys = [], effect, hold }: Row): HTMLElement {
  const gone = effect === "removed" || effect === "outside";
  return h(
    "div",
    { class: "entry row wraps" },
    h(gone ? "s" : "span", { class: "mono" }, clip(object, 300)),
    effect && h("span", { class: `badge ${effectTones[effect] ?? ""}` }, effect === "ignored" ? "unchanged" : effect),
    hold && h("span", { class: "badge warning", title: hold }, "held"),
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
    .map((watch) => ({ watch, ...rowsAt(story, watch, moment) }))
    .sort((a, b) => Number(Boolean(b.rows[0]?.effect)) - Number(Boolean(a.rows[0]?.effect)));
  if (stores.length + transitions.size === 0) return h("p", { class: "empty" }, "The config watches nothing.");
  return [
    stores.map(({ watch, size, rows }) => [
      heading(
        watch.key,
        h("span", { class: "badge" }, count(size, watch.onDemand ? "key" : "object")),
        `by ${watch.indexBy.join(", ")}`,
      ),
      paged(rows, drawRow, 30),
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
