import { button } from "../../base/ui/buttons";
import { type Child, fill, h } from "../../base/ui/dom";
import { count, duration } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import type { Bench } from "../../kit/bench";
import { diagnosticsOf, failed, resume } from "../../state/state";

/** The bottom line: what the engine is doing, with the way to stop it. `extra` goes at its other end. */
export function statusBar(bench: Bench, extra: Child): HTMLElement {
  const { store, signal, engine } = bench;
  const progress = h("progress", { "aria-label": "Progress", hidden: true });
  const words = h("span", { class: "ellipsis" });
  const status = h("div", { class: "row", "data-testid": "status" }, progress, words);
  const stop = button("Stop", bench.stop, { icon: "stop" });
  const run = button("Run", () => store.dispatch(resume), { icon: "play" });
  const tally = h("div", { class: "row", role: "status" });
  const downloads = new Map<string, number>();
  let slowSince = 0;
  let ticker: ReturnType<typeof setInterval> | undefined;

  function describe(): string {
    const { answer, run: phase } = store.state;
    if (phase === "halted") return "Not running";
    if (phase === "slow") return `Running for ${Math.round((performance.now() - slowSince) / 1000) + 1} s`;
    if (answer?.ms === undefined) return "Starting the engine";
    return failed(answer.result) ? "Could not render" : `Rendered in ${duration(answer.ms)}`;
  }

  function draw() {
    const phase = store.state.run;
    // A module that loads in the background is nothing that the user waits for.
    const [part] = phase === "running" ? downloads.values() : [];
    progress.hidden = part === undefined && phase !== "slow";
    if (part === undefined) progress.removeAttribute("value");
    else progress.value = part;
    fill(words, part === undefined ? describe() : `Downloading the engine, ${Math.round(100 * part)}%`);
    status.dataset.run = phase;
    stop.hidden = phase !== "slow";
    run.hidden = phase !== "halted";
  }

  const unsubscribe = engine.subscribe((each) => {
    if (each.module === "objects") return;
    if (each.state === "downloading") downloads.set(each.module, Math.min(1, each.loaded / each.total));
    else if (each.state === "running" || store.state.run !== "running") downloads.clear();
    draw();
  });
  signal.addEventListener("abort", () => {
    unsubscribe();
    clearInterval(ticker);
  });

  store.watch(
    signal,
    (state) => [state.run === "slow"],
    (slow) => {
      clearInterval(ticker);
      slowSince = performance.now();
      if (slow) ticker = setInterval(draw, 500);
    },
  );
  store.watch(signal, (state) => [state.run, state.answer], draw);
  store.watch(
    signal,
    (state) =>
      (["error", "warning"] as const).map(
        (tone) => diagnosticsOf(state).filter((each) => each.severity === tone).length,
      ),
    (errors = 0, warnings = 0) =>
      fill(
        tally,
        errors > 0 && h("span", { class: "tally error" }, icon("error"), count(errors, "error")),
        warnings > 0 && h("span", { class: "tally warning" }, icon("warning"), count(warnings, "warning")),
      ),
  );

  return h("div", { class: "status-bar" }, status, stop, run, tally, h("span", { class: "grow" }), extra);
}
