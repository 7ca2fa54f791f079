// What each lane of the chart holds, in time and not yet in pixels.

import type { TimelineURLLane, TimelineWatchLane } from "../../engine/protocol";
import { type Glyph, glyphOf, type Moment, type Story, stepGlyph, urlStates } from "./story";
import { timeText } from "./time";

export interface Mark {
  readonly moment: Moment;
  readonly glyph: Glyph;
}

/**
 * A stretch of time: a `band` behind the marks, a `wait` that leads to a render, `pacing` that leads to a reload,
 * or that for which a change is `held`.
 */
export interface Span {
  readonly fromMs: number;
  readonly toMs: number;
  readonly classes: string;
  readonly title: string;
}

export interface Lane {
  readonly name: string;
  readonly detail?: string;
  readonly marks: readonly Mark[];
  readonly spans: readonly Span[];
}

function watchLane(story: Story, watch: TimelineWatchLane): Lane {
  const debounce = `debounce ${watch.debounceMs > 0 ? timeText(watch.debounceMs) : "0"}`;
  return {
    name: watch.key,
    detail: watch.onDemand ? `${debounce}, on-demand` : debounce,
    marks: watch.changes.flatMap((change) => {
      const moment = story.stepMoments[change.step];
      return moment ? [{ moment, glyph: stepGlyph(change) }] : [];
    }),
    spans: [
      ...watch.firings.map(({ atMs, quietUntilMs }) => ({
        fromMs: atMs,
        toMs: quietUntilMs,
        classes: "band info",
        title: `Debounce window: changes from ${timeText(atMs)} wait until ${timeText(quietUntilMs)}`,
      })),
      ...watch.firings.map(({ atMs, steps }) => ({
        fromMs: story.steps[steps[0] ?? -1]?.atMs ?? atMs,
        toMs: atMs,
        classes: "wait",
        title: `Waits for the debounce to end at ${timeText(atMs)}`,
      })),
      ...story.chart.holds
        .filter(({ stores }) => stores.includes(watch.key))
        .map(({ kind, object, render, untilRender, sentence }) => ({
          fromMs: story.renders[render]?.atMs ?? 0,
          toMs: story.renders[untilRender ?? -1]?.atMs ?? story.chart.endMs,
          classes: "held",
          title: `${kind} ${object}: ${sentence}`,
        })),
    ],
  };
}

function urlLane(story: Story, { url, intervalMs, states }: TimelineURLLane, marks: Mark[]): Lane {
  return {
    name: url.replace(/^https?:\/\//, ""),
    detail: intervalMs > 0 ? `every ${timeText(intervalMs)}` : "fetched once",
    marks,
    spans: states.map(({ atMs, state }, index) => ({
      fromMs: atMs,
      toMs: states[index + 1]?.atMs ?? story.chart.endMs,
      classes: `band ${urlStates[state].tone}`,
      title: `Content ${urlStates[state].label} from ${timeText(atMs)}`,
    })),
  };
}

/** The lanes from cause to effect. Watches on which nothing happens come last. */
export function lanesOf(story: Story): Lane[] {
  const { chart } = story;
  const watches = chart.watches.map((watch) => watchLane(story, watch));
  const watched = new Set(watches.flatMap(({ marks }) => marks.map(({ moment }) => moment)));
  const urls = new Map(chart.urls.map(({ url }) => [url, [] as Mark[]]));
  const own: Record<string, Mark[]> = { admit: [], render: [], deploy: [], event: [] };
  const others: Mark[] = [];
  for (const moment of story.moments) {
    if (watched.has(moment) && moment.label !== "config") continue;
    const marks = own[moment.label] ?? urls.get(moment.subject ?? "") ?? others;
    marks.push({ moment, glyph: glyphOf(story, moment) });
  }
  const optional = (name: string, marks: Mark[] = []) => (marks.length > 0 ? [{ name, marks, spans: [] }] : []);
  const running = story.renders.map(({ atMs, endMs }, index) => ({
    fromMs: atMs,
    toMs: endMs,
    classes: "band plain",
    title: `Render #${index + 1} runs until ${timeText(endMs)}`,
  }));
  const paced = chart.deployments.map(({ readyMs, atMs }) => ({
    fromMs: readyMs,
    toMs: atMs,
    classes: "pacing",
    title: `Pacing holds the reload back for ${timeText(atMs - readyMs)}`,
  }));
  const eventful = ({ marks, spans }: Lane) => marks.length + spans.length > 0;
  // A hold that begins at the very end has no length, and must still show.
  const visible = ({ fromMs, toMs, classes }: Span) => toMs > fromMs || classes === "held";
  return [
    ...watches.filter(eventful),
    ...chart.urls.map((lane) => urlLane(story, lane, urls.get(lane.url) ?? [])),
    ...optional("Admission", own.admit),
    ...optional("Other steps", others),
    { name: "Renders", marks: own.render ?? [], spans: running },
    { name: "Deployments", marks: own.deploy ?? [], spans: paced },
    ...optional("Events", own.event),
    ...watches.filter((lane) => !eventful(lane)),
  ].map((lane) => ({ ...lane, spans: lane.spans.filter(visible) }));
}
