// Which step of the timeline the Lynq tabs show. They share it, so changing the tab keeps the step.

import type { LynqResult, LynqStep } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import type { Doc } from "../../state/doc";
import { modeOf } from "../../state/mode";
import type { State } from "../../state/state";
import { Store } from "../../state/store";

/** One step of the result that is shown. */
export interface Moment {
  readonly doc: Doc;
  readonly result: LynqResult;
  readonly steps: readonly LynqStep[];
  readonly index: number;
  readonly step: LynqStep;
}

/** A choice holds for one scenario of one document. Otherwise the last step is shown. */
interface Choice {
  readonly index?: number;
  readonly opened?: number;
  readonly scenario?: string;
}

const choices = new WeakMap<Bench, Store<Choice>>();

function choiceOf(bench: Bench): Store<Choice> {
  const store = choices.get(bench) ?? new Store<Choice>({});
  choices.set(bench, store);
  return store;
}

/** The last good result, unless that dates from before the config became a form. */
export function resultOf({ good }: State): LynqResult | undefined {
  return good && modeOf(good.doc) === "lynq" ? (good.result as LynqResult) : undefined;
}

export function momentOf(bench: Bench): Moment | undefined {
  const { state } = bench.store;
  const [result, doc, choice] = [resultOf(state), state.good?.doc, choiceOf(bench).state];
  const steps = result?.steps ?? [];
  const chosen = choice.opened === state.opened && choice.scenario === doc?.scenario ? choice.index : undefined;
  const index = Math.min(chosen ?? steps.length, steps.length - 1);
  const step = steps[index];
  return result && doc && step && { doc, result, steps, index, step };
}

export function chooseStep(bench: Bench, index: number): void {
  const { opened, good } = bench.store.state;
  choiceOf(bench).dispatch(() => ({ index, opened, scenario: good?.doc.scenario }));
}

/** Calls `draw` now, and whenever there is another answer or another step is chosen. */
export function watchMoment(bench: Bench, signal: AbortSignal, draw: (moment: Moment | undefined) => void): void {
  let started = false;
  const redraw = () => started && draw(momentOf(bench));
  choiceOf(bench).watch(signal, (choice) => [choice], redraw);
  started = true;
  bench.store.watch(
    signal,
    (state) => (resultOf(state) ? [state.good, false] : [state.answer, state.run === "halted"]),
    redraw,
  );
}
