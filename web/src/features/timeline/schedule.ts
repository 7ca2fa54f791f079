// Where in time a new step goes.

import { contentOf, fieldOf, rootOf, scalarOf } from "../scenario/syntax";
import { withItems, withSetting } from "../scenario/text";
import { msOf, timeText } from "./time";

/** Longer than the default debounce and pacing, so that a step shows its own effect alone. */
const gapMs = 5000;

/** The time between two of Lynq's steps, where the later one gives none. */
const lynqGapMs = 30_000;

/** The time of each step, where it has one. */
function timesOf(scenario: string): (number | undefined)[] {
  const steps = fieldOf(scenario, rootOf(scenario), "steps")?.getChildren("Item") ?? [];
  return steps.map((step) => msOf(scalarOf(scenario, fieldOf(scenario, contentOf(step), "at"))));
}

const lastTime = (scenario: string) => timesOf(scenario).reduce<number>((last, ms) => Math.max(last, ms ?? 0), 0);

const untilOf = (scenario: string) => msOf(scalarOf(scenario, fieldOf(scenario, rootOf(scenario), "until")));

/** The time that is offered for the next step. */
export const nextTime = (scenario: string) => timeText(lastTime(scenario) + gapMs);

/**
 * Makes the timeline last until a time, unless it does, and never ends it before a step.
 * One with no `until` ends after its last step, and gets one only if `always` is set and that is too early.
 */
export function lasting(scenario: string, ms: number, always = false): string {
  const [until, last] = [untilOf(scenario), lastTime(scenario)];
  const enough = until === undefined ? !always || last >= ms : until > ms;
  return enough ? scenario : withSetting(scenario, "until", timeText(Math.max(ms, last) + gapMs));
}

/** Adds a step to the end of a Lynq scenario, and moves `until` if it would come before that step. */
export function withLynqStep(given: string, step: Record<string, unknown>): string {
  const scenario = withItems(given, "steps", [step]);
  const last = timesOf(scenario).reduce<number>((before, ms) => ms ?? before + lynqGapMs, 0);
  const early = (untilOf(scenario) ?? Number.POSITIVE_INFINITY) < last;
  return early ? withSetting(scenario, "until", timeText(last + lynqGapMs)) : scenario;
}

/** Adds steps of one moment, and moves `until` if the timeline would end before them. */
export function withSteps(scenario: string, at: string, steps: readonly Record<string, unknown>[]): string {
  const timed = steps.map((step) => ({ at, ...step }));
  return lasting(withItems(scenario, "steps", timed), msOf(at) ?? 0);
}
