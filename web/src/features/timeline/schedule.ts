// Where in time a new step goes.

import { contentOf, fieldOf, rootOf, scalarOf } from "../scenario/syntax";
import { withItems, withSetting } from "../scenario/text";
import { msOf, timeText } from "./time";

/** Longer than the default debounce and pacing, so that a step shows its own effect alone. */
const gapMs = 5000;

/** The time that is offered for the next step. */
export function nextTime(scenario: string): string {
  const steps = fieldOf(scenario, rootOf(scenario), "steps")?.getChildren("Item") ?? [];
  const times = steps.map((step) => msOf(scalarOf(scenario, fieldOf(scenario, contentOf(step), "at"))) ?? 0);
  return timeText(times.reduce((a, b) => Math.max(a, b), 0) + gapMs);
}

/** Makes the timeline last until a time, unless it does. One with no `until` gets one only if `always` is set. */
export function lasting(scenario: string, ms: number, always = false): string {
  const until = msOf(scalarOf(scenario, fieldOf(scenario, rootOf(scenario), "until")));
  const enough = until === undefined ? !always : until > ms;
  return enough ? scenario : withSetting(scenario, "until", timeText(ms + gapMs));
}

/** Adds steps of one moment, and moves `until` if the timeline would end before them. */
export function withSteps(scenario: string, at: string, steps: readonly Record<string, unknown>[]): string {
  const timed = steps.map((step) => ({ at, ...step }));
  return lasting(withItems(scenario, "steps", timed), msOf(at) ?? 0);
}
