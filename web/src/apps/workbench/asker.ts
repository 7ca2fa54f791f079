// Passes a workbench's questions to the engine, and keeps `run` in the state true to what is happening.

import { type Engine, EngineError } from "../../engine/client";
import type { Bench } from "../../kit/bench";
import { requestFor } from "../../kit/request";
import { sameWork } from "../../state/doc";
import { dismiss, halt, notify, type Run, resume, retryTab, type State, set, tabFailure } from "../../state/state";
import type { Store } from "../../state/store";

const slowMs = 800;

/** Only one tab needs the module of such a question, so the rest goes on while that cannot be downloaded. */
const isForOneTab = ({ op, diff }: Parameters<Bench["ask"]>[1]) =>
  ["certificates", "migrate", "route", "suggest"].includes(op) || (op === "diff" && !diff?.verdictOnly);

export function createAsker(store: Store<State>, engine: Engine, signal: AbortSignal): Pick<Bench, "ask" | "stop"> {
  // The engine may be shared, so a channel's name alone would collide with another workbench's.
  const channels = new Map<string, symbol>();
  const latest = new Map<string, unknown>();
  let waiting = 0;
  let slowTimer: ReturnType<typeof setTimeout> | undefined;

  const isHalted = () => store.state.run === "halted";
  const enter = (run: Run) => isHalted() || store.state.run === run || store.dispatch(set({ run }));
  const again = (label: string) => ({ label, run: () => store.dispatch(resume) });

  // The clock starts when the engine does: a download has its own progress.
  const unsubscribe = engine.subscribe(({ state }) => {
    if (state === "running" && waiting > 0) slowTimer ??= setTimeout(() => enter("slow"), slowMs);
  });
  signal.addEventListener("abort", unsubscribe);

  function explain(error: unknown, forOneTab: boolean) {
    const message = error instanceof Error ? error.message : String(error);
    const download = error instanceof EngineError && error.failure === "download";
    if (download && forOneTab) {
      const action = { label: "Retry", run: () => store.dispatch(retryTab) };
      return store.dispatch(notify({ key: tabFailure, tone: "error", text: message, action }));
    }
    const text = download ? message : `${message} Your text is intact, and the next run starts a new engine.`;
    store.dispatch(halt({ tone: "error", text, action: again("Retry") }));
  }

  const ask: Bench["ask"] = async (name, question, doc = store.state.doc) => {
    const channel = channels.get(name) ?? Symbol(name);
    channels.set(name, channel);
    if (isHalted() || signal.aborted) return undefined;
    if (waiting++ === 0) enter("running");
    try {
      const answer = await engine.latest(channel, { ...requestFor(doc), ...question });
      if (answer && isForOneTab(question)) store.dispatch(dismiss(tabFailure));
      return answer;
    } catch (error) {
      if (isHalted() || signal.aborted) return undefined;
      if (!(error instanceof EngineError && error.failure === "stopped")) explain(error, isForOneTab(question));
      // The engine was stopped over some other question, so this one is put again, unless it is out of date.
      else if (latest.get(name) === question && sameWork(doc, store.state.doc)) return await ask(name, question, doc);
      return undefined;
    } finally {
      if (--waiting === 0) {
        clearTimeout(slowTimer);
        slowTimer = undefined;
        enter("idle");
      }
    }
  };

  return {
    ask(name, question, doc) {
      latest.set(name, question);
      return ask(name, question, doc);
    },
    stop() {
      store.dispatch(halt({ tone: "warning", text: "Stopped. The next edit runs it again.", action: again("Run") }));
      engine.stop();
    },
  };
}
