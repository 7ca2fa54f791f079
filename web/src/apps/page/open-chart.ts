// Starts work on a Helm chart.

import { button } from "../../base/ui/buttons";
import { openDialog } from "../../base/ui/dialog";
import { h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import type { ChartDescription } from "../../engine/protocol";
import { chartPickers } from "../../features/chart/dialog";
import { type LoadedChart, loadHosted, loadPicked, starterValues, withChart } from "../../features/chart/loading";
import { hostedText } from "../../kit/presets";
import { type Doc, emptyDoc, withoutRecording } from "../../state/doc";
import { joined } from "../../state/files";
import { dismiss, notify } from "../../state/state";
import type { Playground } from "./playground";

/** Waits for a chart, and says so meanwhile. Gives nothing, and says why, if it cannot be loaded. */
export async function awaitChart({ bench }: Playground, loading: Promise<LoadedChart | undefined>) {
  bench.store.dispatch(notify({ key: "chart", tone: "info", text: "Opening the chart…" }));
  try {
    const loaded = await loading;
    if (!loaded) throw new Error("This site does not have the chart.");
    bench.store.dispatch(dismiss("chart"));
    return loaded;
  } catch (error) {
    bench.store.dispatch(notify({ key: "chart", tone: "warning", text: clip((error as Error).message, 600) }));
    return undefined;
  }
}

/** The open document on a chart. Its configs stay if they are values, and otherwise it gets values to start from. */
export async function onChart({ bench }: Playground, chart: LoadedChart): Promise<Doc> {
  const doc = withoutRecording(bench.currentDoc());
  if (doc.chart) return withChart(doc, chart);
  const identified = await bench.engine.identify("config.yaml", new TextEncoder().encode(joined(doc.config)));
  const config = identified.role === "values" ? doc.config : [starterValues];
  return withChart({ ...emptyDoc, config, resources: doc.resources, complete: doc.complete }, chart);
}

export const titleOf = ({ name, version }: LoadedChart) => clip(`Values for ${name} ${version}`, 80);

export async function showChartChoice(playground: Playground): Promise<void> {
  const { engine } = playground.bench;
  const listed = await hostedText(new URL("presets/chart.json", location.href)).catch(() => undefined);
  const hosted: ChartDescription | undefined = listed && JSON.parse(listed);
  async function start(loading: Promise<LoadedChart | undefined>) {
    dialog.close();
    const chart = await awaitChart(playground, loading);
    if (chart) playground.open({ doc: await onChart(playground, chart), title: titleOf(chart) }, true);
  }
  const dialog = openDialog(
    document.body,
    "Start from the Helm chart",
    "narrow",
    h("p", {}, "haplab runs HAPTIC's chart on your values, in this browser. To get the chart's archive:"),
    h("pre", { class: "mono small chart-command" }, "helm pull oci://ghcr.io/haproxy-haptic/haptic/charts/haptic"),
    h(
      "div",
      { class: "row wraps" },
      hosted &&
        button(clip(`Use ${hosted.name} ${hosted.version}`, 60), () => start(loadHosted(engine, hosted)), {
          class: "button primary",
        }),
      chartPickers((picked) => start(loadPicked(engine, picked))),
    ),
    h(
      "p",
      { class: "small muted" },
      "You can also drop the archive or the folder on the page, with your values and objects.",
    ),
  );
}
