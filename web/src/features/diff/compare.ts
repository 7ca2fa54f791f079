// Keeps a comparison of the output that is shown with the pinned one, or else with the one before the last edit.

import type { Diffing, ReloadDecision, ReloadReasonPlace, Result } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { requestFor } from "../../kit/request";
import { type Doc, sameWork } from "../../state/doc";
import { modeOf } from "../../state/mode";
import { edit, type State } from "../../state/state";

export type Compared =
  | { readonly phase: "done"; readonly result: Result & ReloadDecision }
  /** `none` has nothing to compare, and `pending` is about to. The text says so. */
  | { readonly phase: "none" | "pending" | "failed"; readonly text: string };

export const baselineName = ({ pinned }: State) => (pinned ? "the pin" : "the last render");

/** A comparison waits for a pause this long in the typing. */
const pauseMs = 300;

function obstacle(state: State, from: Doc | undefined): Compared | undefined {
  const { answer, good, run } = state;
  if (answer && answer !== good)
    return { phase: "failed", text: "There is nothing to compare while the render fails." };
  if (!good || !from || modeOf(from) === "lynq" || modeOf(good.doc) === "lynq") {
    return {
      phase: "none",
      text: state.doc.bare ? "Pin the output, and edit something." : "Edit something to see whether HAProxy reloads.",
    };
  }
  return run === "halted" ? { phase: "failed", text: "Not compared: the engine is stopped." } : undefined;
}

/** Calls `show` now and at each change, until `signal` ends. */
export function compareLive(bench: Bench, signal: AbortSignal, diff: Diffing, show: (now: Compared) => void): void {
  const { store } = bench;
  let asked: readonly [from: Doc, to: Doc] | undefined;
  let shown: Compared | undefined;
  let name = baselineName(store.state);
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function ask(sides: NonNullable<typeof asked>) {
    const [from, to] = sides;
    // Behind the render of a newer edit, the engine would have dropped the old side, and render it again.
    if (!sameWork(store.state.doc, to)) {
      timer = setTimeout(ask, pauseMs, sides);
      return;
    }
    const question = { op: "diff", from: { ...requestFor(from), op: "render" }, diff, skipCheck: true } as const;
    const result = await bench.ask(diff.verdictOnly ? "verdict" : "diff", question, to);
    if (asked !== sides || signal.aborted) return;
    if (result?.verdict) {
      shown = { phase: "done", result: result as Result & ReloadDecision };
      return show(shown);
    }
    const error = result?.diagnostics.find(({ severity }) => severity === "error");
    asked = result && sides;
    show({ phase: "failed", text: error ? `Not compared: ${error.message}` : "Not compared." });
  }

  store.watch(
    signal,
    ({ good, answer, pinned, previous, run }) => [pinned ?? previous, good, answer, run === "halted", pinned],
    (from, good) => {
      const renamed = name !== baselineName(store.state);
      name = baselineName(store.state);
      const stop = obstacle(store.state, from);
      // The same two sides give the same answer, but the old one may have another name now.
      if (!stop && from && good && asked && sameWork(asked[0], from) && sameWork(asked[1], good.doc))
        return shown && renamed && show(shown);
      shown = undefined;
      clearTimeout(timer);
      asked = !stop && from && good ? [from, good.doc] : undefined;
      show(stop ?? { phase: "pending", text: "Comparing…" });
      if (asked) timer = setTimeout(ask, pauseMs, asked);
    },
  );
  signal.addEventListener("abort", () => clearTimeout(timer));
}

/** Opens the line of a reason, or the Diff tab for one about a file that is gone. */
export function followReason(bench: Bench, { file, line = 0 }: ReloadReasonPlace): void {
  if (file) bench.showOutput({ path: file, from: line, to: line });
  else bench.store.dispatch(edit({ tab: "diff" }));
}
