// A simulation as the panel reads it: one list of moments, each tied to the step, render or lane that it is about.

import type {
  Event,
  Result,
  TimelineChart,
  TimelineDeployment,
  TimelineEntry,
  TimelineHold,
  TimelineRender,
  TimelineRequest,
  TimelineStep,
  TimelineTransition,
} from "../../engine/protocol";
import type { Doc } from "../../state/doc";

export type Tone = "info" | "ok" | "warning" | "error" | "plain";

/** How a moment is drawn, in its lane and in the list alike. A hollow one changed nothing. */
export interface Glyph {
  readonly shape: "dot" | "square" | "triangle" | "chevron" | "diamond" | "tick";
  readonly tone: Tone;
  readonly hollow?: boolean;
}

/** One entry of the account. Several can share a time, so it is the index that says what has happened by then. */
export interface Moment extends TimelineEntry {
  readonly index: number;
  readonly step?: TimelineStep | undefined;
  readonly deployment?: TimelineDeployment | undefined;
  readonly request?: TimelineRequest | undefined;
  readonly transition?: TimelineTransition | undefined;
  readonly event?: Event | undefined;
  /** The index of the last render that has begun, or -1. */
  readonly latest: number;
}

export interface Story {
  readonly doc: Doc;
  readonly chart: TimelineChart;
  readonly steps: readonly TimelineStep[];
  readonly renders: readonly TimelineRender[];
  readonly metrics: Readonly<Record<string, number>>;
  readonly moments: readonly Moment[];
  /** By the index of the step. One that the timeline never reached has none. */
  readonly stepMoments: readonly (Moment | undefined)[];
  readonly renderMoments: readonly Moment[];
}

export function storyOf(doc: Doc, chart: TimelineChart, result: Result): Story {
  const { steps = [], renders = [], events = [], metrics = {} } = result;
  const keyOf = (atMs: number, label: string, subject = "", sentence = "") => [atMs, label, subject, sentence].join();
  const waiting = new Map<string, number[]>();
  for (const [index, { atMs, action, subject, sentence }] of [...steps.entries()].reverse()) {
    const key = keyOf(atMs, action, subject, sentence);
    if (waiting.get(key)?.push(index) === undefined) waiting.set(key, [index]);
  }
  // The account tells each list's items in that list's order.
  const [deployments, emitted] = [chart.deployments.values(), events.values()];
  const urls = new Map(
    chart.urls.map(({ url, requests, states }) => [url, { requests: requests.values(), states: states.values() }]),
  );
  const stepMoments: Moment[] = [];
  const renderMoments: Moment[] = [];
  let latest = -1;
  const moments = chart.account.map((entry, index) => {
    const { atMs, label, subject = "", sentence } = entry;
    const step = waiting.get(keyOf(atMs, label, subject, sentence))?.pop();
    latest = entry.render ?? latest;
    const moment: Moment = {
      ...entry,
      index,
      latest,
      step: steps[step ?? -1],
      deployment: label === "deploy" ? deployments.next().value : undefined,
      event: label === "event" ? emitted.next().value : undefined,
      request: label === "request" ? urls.get(subject)?.requests.next().value : undefined,
      transition: label === "content" ? urls.get(subject)?.states.next().value : undefined,
    };
    if (step !== undefined) stepMoments[step] = moment;
    if (entry.render !== undefined) renderMoments[entry.render] = moment;
    return moment;
  });
  return { doc, chart, steps, renders, metrics, moments, stepMoments, renderMoments };
}

export const urlStates: Record<TimelineTransition["state"], { label: string; tone: Tone }> = {
  firstPending: { label: "pending", tone: "warning" },
  failed: { label: "failed", tone: "error" },
  provisional: { label: "provisional", tone: "info" },
  accepted: { label: "accepted", tone: "ok" },
  refreshPending: { label: "refresh pending", tone: "warning" },
  forgotten: { label: "forgotten", tone: "plain" },
};

export const deploymentKinds: Record<TimelineDeployment["verdict"], { label: string; glyph: Glyph }> = {
  reload: { label: "reload", glyph: { shape: "triangle", tone: "ok" } },
  runtime: { label: "runtime update", glyph: { shape: "chevron", tone: "info" } },
  file_only: { label: "file update", glyph: { shape: "chevron", tone: "plain" } },
};

/** The holds that last once a render has begun. */
export function holdsAt({ chart }: Story, render: number): TimelineHold[] {
  return chart.holds.filter((hold) => hold.render <= render && render < (hold.untilRender ?? Number.POSITIVE_INFINITY));
}

export function stepGlyph({ allowed, triggered }: Pick<TimelineStep, "allowed" | "triggered">): Glyph {
  if (allowed !== undefined) return { shape: "dot", tone: allowed ? "ok" : "error" };
  return { shape: "dot", tone: triggered ? "info" : "plain", hollow: !triggered };
}

export function glyphOf(story: Story, { step, render, deployment, event, request, transition }: Moment): Glyph {
  const rendered = story.renders[render ?? -1];
  if (step) return stepGlyph(step);
  if (rendered?.error) return { shape: "square", tone: "error" };
  if (rendered && !rendered.changed) return { shape: "square", tone: "plain", hollow: true };
  if (rendered) return { shape: "square", tone: rendered.invalid ? "warning" : "info" };
  if (deployment) return { ...deploymentKinds[deployment.verdict].glyph, ...(deployment.refused && { tone: "error" }) };
  if (event) return { shape: "diamond", tone: event.type === "Warning" ? "warning" : "info" };
  // Content is "accepted" again after a rejection too, which must not look like a success.
  if (transition && transition.state !== "accepted") return { shape: "tick", tone: urlStates[transition.state].tone };
  return { shape: "tick", tone: request?.error ? "error" : "plain" };
}

/** The index of the render to show with a moment. A step that renders at once is shown with that render. */
export function renderAt({ renders }: Story, { step, deployment, latest, atMs }: Moment): number {
  if (step?.render !== undefined && renders[step.render]?.atMs === atMs) return step.render;
  return deployment?.render ?? latest;
}

/** What a moment is called: "patch", "render #2", "reload". */
export function titleOf({ label, render, deployment }: Moment): string {
  if (deployment) return deploymentKinds[deployment.verdict].label;
  return render === undefined ? label : `render #${render + 1}`;
}

/** The moment of a new story to show: a step that was just added, or else the one most like the old choice. */
export function carriedOver(next: Story, old?: Story, picked?: Moment): number {
  const last = old && next.steps.length > old.steps.length ? next.stepMoments[next.steps.length - 1] : undefined;
  // A step that waits for a debounce, as the second half of a rename does, shows its effect only in that render.
  const rendered = next.renderMoments[last?.step?.render ?? -1];
  const added = last && rendered && rendered.atMs > last.atMs ? rendered : last;
  if (added || !picked) return (added ?? next.moments.find(({ step }) => step) ?? next.moments.at(-1))?.index ?? 0;
  const unlike = ({ atMs, label, subject, index }: Moment) =>
    Math.abs(atMs - picked.atMs) +
    (label === picked.label && subject === picked.subject ? 0 : 0.5) +
    Math.abs(index - picked.index) / 1e6;
  return next.moments.toSorted((a, b) => unlike(a) - unlike(b))[0]?.index ?? 0;
}
