// Passes a workbench's questions to the engine, and keeps `run` in the state true to what is happening.

import { type Engine, EngineError } from "../../engine/client";
import type { Bench } from "../../kit/bench";
import { requestFor } from "../../kit/request";
import { sameWork } from "../../state/doc";
import { halt, type Run, resume, type State, set } from "../../state/state";
import type { Store } from "../../state/store";

const slowMs = 800;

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

  function explain(error: unknown) {
    const message = error instanceof Error ? error.message : String(error);
    const download = error instanceof EngineError && error.failure === "download";
    const text = download ? message : `${message} Your text is intact, and the next run starts a new engine.`;
    store.dispatch(halt({ tone: "error", text, action: again("Retry") }));
  }

  const ask: Bench["ask"] = async (name, question, doc = store.state.doc) => {
    const channel = channels.get(name) ?? Symbol(name);
    channels.set(name, channel);
    if (isHalted() || signal.aborted) return undefined;
    if (waiting++ === 0) enter("running");
    try {
      return await engine.latest(channel, { ...requestFor(doc), ...question });
    } catch (error) {
      if (isHalted() || signal.aborted) return undefined;
      if (!(error instanceof EngineError && error.failure === "stopped")) explain(error);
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
