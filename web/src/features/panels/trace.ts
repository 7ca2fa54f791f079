import { copyButton } from "../../base/ui/buttons";
import { fill, h } from "../../base/ui/dom";
import { clip, duration } from "../../base/ui/format";
import type { TraceEntry } from "../../engine/protocol";
import { placeLink } from "../../kit/links";
import type { Mount } from "../../kit/panel";
import { instancesReport } from "./instances";
import { listPane } from "./list-pane";

const columns = { calls: "Calls", selfMs: "Own time", totalMs: "Total time" } as const;
type Column = keyof typeof columns;

const mostRows = 1000;

/** A browser's clock ticks every tenth of a millisecond at best. */
const time = (ms: number) => (ms < 0.05 ? "< 0.1 ms" : duration(ms));

export const tracePanel: Mount = (host, bench, signal) => {
  let order: Column = "selfMs";
  const sorted = () =>
    (bench.store.state.good?.result.trace ?? []).toSorted((a, b) => b[order] - a[order] || b.calls - a.calls);
  const asText = () =>
    [
      "name\tkind\tcalls\townMs\ttotalMs",
      ...sorted().map((e) => [e.name, e.kind, e.calls, e.selfMs, e.totalMs].join("\t")),
    ].join("\n");
  const body = listPane(
    host,
    "Trace",
    "Calls and time of each template, in this browser",
    copyButton("Copy the trace", asText),
  );

  function heading(column: Column) {
    const onclick = () => {
      order = column;
      draw();
    };
    return h(
      "th",
      { class: "number", scope: "col", "aria-sort": column === order && "descending" },
      h(
        "button",
        { type: "button", class: "link", "data-key": column, onclick },
        column === order && "↓ ",
        columns[column],
      ),
    );
  }

  function row(entry: TraceEntry, largest: number) {
    const meter = h("span", { class: "meter" });
    meter.style.setProperty("--part", `${largest ? (100 * entry[order]) / largest : 0}%`);
    return h(
      "tr",
      {},
      h(
        "td",
        {},
        h(
          "div",
          { class: "row wraps" },
          placeLink(bench, entry.place, clip(entry.name, 100)),
          h("span", { class: "badge" }, entry.kind),
        ),
      ),
      h("td", { class: "number" }, entry.calls.toLocaleString("en")),
      h("td", { class: "number" }, time(entry.selfMs)),
      h("td", { class: "number" }, time(entry.totalMs)),
      h("td", { class: "meter-cell" }, meter),
    );
  }

  function draw() {
    const entries = sorted().slice(0, mostRows);
    if (entries.length === 0)
      return fill(body, h("p", { class: "empty" }, "The trace appears after the next render that succeeds."));
    const head = h(
      "tr",
      {},
      h("th", { scope: "col" }, "Template"),
      (Object.keys(columns) as Column[]).map(heading),
      h("th", { scope: "col" }, h("span", { class: "visually-hidden" }, "Share")),
    );
    const rows = entries.map((entry) => row(entry, entries[0]?.[order] ?? 0));
    const instances = bench.store.state.good?.result.instances;
    const table = h("table", { class: "table" }, h("thead", {}, head), h("tbody", {}, rows));
    fill(body, instances && instancesReport(bench, instances, sorted()), table);
  }

  bench.store.watch(signal, (state) => [state.good?.result.trace], draw);
};
