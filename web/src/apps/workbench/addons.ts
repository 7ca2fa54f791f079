import type { Bench } from "../../kit/bench";

/** What a workbench loads after its first live render, to keep it out of the first download. */
const addons: (() => Promise<(bench: Bench) => void>)[] = [
  () => import("../../features/assist/assist").then((module) => module.assist),
  () => import("./object-check").then((module) => module.checkObjectsLive),
  () => import("../../features/diff/bar").then((module) => module.showChangeBar),
  () => import("../../features/timeline/addon").then((module) => module.assistTimelines),
  () => import("../../features/route/expectations").then((module) => module.checkExpectationsLive),
];

/** A chart's bar cannot wait for a render, which waits for the chart. */
function loadChartAddon(bench: Bench): void {
  let loading = false;
  bench.store.watch(
    bench.signal,
    (state) => [state.doc.chart, state.answer],
    (chart) => {
      if (!chart || loading) return;
      loading = true;
      import("../../features/chart/addon").then(
        (module) => module.showChart(bench),
        () => {
          loading = false;
        },
      );
    },
  );
}

export function loadAddons(bench: Bench): void {
  loadChartAddon(bench);
  const waiting = new Set(addons);
  bench.store.watch(
    bench.signal,
    (state) => [state.answer],
    (answer) => {
      for (const load of answer ? [...waiting] : []) {
        waiting.delete(load);
        // One that fails to download is tried again after the next render.
        load().then(
          (start) => start(bench),
          () => waiting.add(load),
        );
      }
    },
  );
}
