// The bar above a chart's values: which chart it is, whether it is running, and the ways to its files and settings.

import { button, iconButton } from "../../base/ui/buttons";
import { type Child, fill, h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import type { Bench } from "../../kit/bench";
import { requestFor } from "../../kit/request";
import { archiveName, type ChartReference } from "../../state/chart";
import { dismiss, edit, notify } from "../../state/state";
import { chartPickers, showChartSettings } from "./dialog";
import { chartFiles, defaultsName, fileView } from "./file-view";
import { type LoadedChart, loadHosted, loadPicked, type PickedFile, withChart } from "./loading";

export function showChart(bench: Bench): void {
  const { store, signal, engine, editors } = bench;
  const bar = h("div", { class: "chart-bar row wraps", "data-testid": "chart" });
  const progress = h("span", { class: "row muted", role: "status" });
  const stop = button("Stop", bench.stop, { icon: "stop", "aria-label": "Stop the chart" });
  editors.config.element.prepend(bar);
  editors.config.element.append(fileView(bench, defaults));

  async function defaults(): Promise<string> {
    const opened = await engine.run({ ...requestFor(store.state.doc), op: "openChart" }).catch((error: Error) => error);
    return opened instanceof Error ? `# ${opened.message}` : (opened.defaults ?? "");
  }

  /** Puts a chart into the document, unless other work was opened while it loaded. */
  async function adopt(loading: Promise<LoadedChart | undefined>): Promise<boolean> {
    const { opened } = store.state;
    const loaded = await loading.catch((error: Error) => {
      store.dispatch(notify({ key: "chart", tone: "warning", text: clip(error.message, 600) }));
    });
    if (!loaded || opened !== store.state.opened) return false;
    const doc = bench.currentDoc();
    const differs = doc.chart && !doc.chartArchive && doc.chart.digest !== loaded.digest;
    const text = clip(
      `This is not the same chart as the ${doc.chart?.name} ${doc.chart?.version} that these values were shared with`,
      300,
    );
    store.dispatch(
      differs
        ? notify({ key: "chart", tone: "warning", text: `${text}, so the output may differ.` })
        : dismiss("chart"),
    );
    store.dispatch(edit(withChart(doc, loaded)));
    return true;
  }
  const replace = (picked: PickedFile[]) => adopt(loadPicked(engine, picked));

  function tools(): Child {
    const browse = () =>
      bench.reveal(
        { file: chartFiles(store.state).find(({ name }) => !name.includes("/_"))?.name ?? defaultsName },
        false,
      );
    return [
      button("Libraries", browse, { class: "button quiet", title: "Read what the chart renders" }),
      button("Defaults", () => bench.reveal({ file: defaultsName }, false), {
        class: "button quiet",
        title: "Read the chart's own values",
      }),
      iconButton("settings", "Chart settings", () => showChartSettings(bench, replace)),
    ];
  }

  function draw(chart: ChartReference, ...rest: Child[]) {
    fill(bar, icon("archive"), h("strong", { class: "ellipsis" }, clip(`${chart.name} ${chart.version}`, 60)), rest);
  }

  store.watch(
    signal,
    ({ doc, opened }) => [doc.bare ? undefined : doc.chart?.digest, doc.chartArchive !== "", opened],
    async (digest, present, opened) => {
      const { chart } = store.state.doc;
      bar.hidden = digest === undefined;
      if (!chart || bar.hidden) return;
      if (present) return draw(chart, progress, h("span", { class: "grow" }), tools());
      draw(chart, h("span", { class: "muted" }, "Looking for the chart on this site…"));
      if ((await adopt(loadHosted(engine, chart))) || opened !== store.state.opened || store.state.doc.chartArchive)
        return;
      draw(
        chart,
        h("span", {}, `This site does not have ${clip(archiveName(chart), 80)}.`),
        h("span", { class: "row" }, chartPickers(replace)),
      );
    },
  );

  const unsubscribe = engine.subscribe((status) => {
    if (status.module !== "chart") return;
    const running = status.state === "running" && status.op === "runChart" && store.state.run !== "idle";
    fill(progress, running && [h("progress", { "aria-label": "Running the chart" }), "Running the chart", stop]);
  });
  signal.addEventListener("abort", unsubscribe);
}
