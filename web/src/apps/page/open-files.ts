// Puts files from the user's computer into the editors that they belong in.

import { h } from "../../base/ui/dom";
import { clip, count } from "../../base/ui/format";
import type { Engine } from "../../engine/client";
import type { Role } from "../../engine/protocol";
import { findChart, loadPicked, type PickedFile } from "../../features/chart/loading";
import { type Doc, inputs, readDoc, withoutRecording } from "../../state/doc";
import { holdsList, joined } from "../../state/files";
import { type Notice, notify } from "../../state/state";
import { awaitChart, onChart, titleOf } from "./open-chart";
import type { Playground } from "./playground";

const largestInput = 64 << 20;

interface Opened {
  name: string;
  text: string;
  role: Role;
}

export async function readFile(engine: Engine, file: File): Promise<Opened> {
  if (file.name === "haplab.yaml") throw new Error("it only names a project's files, so open those");
  if (file.size > largestInput) throw new Error("it is larger than the limit of 64 MiB");
  const buffer = await file.arrayBuffer().catch(() => undefined);
  if (!buffer) throw new Error("it could not be read");
  const { role, files, diagnostics } = await engine.identify(file.name, new Uint8Array(buffer));
  const [problem] = diagnostics;
  if (!role) throw new Error(problem?.line ? `in line ${problem.line}, ${problem.message}` : problem?.message);
  return { name: file.name, text: Object.values(files ?? {})[0] ?? "", role };
}

/** An editor that gets no file keeps its text. What the others held stays in its draft. */
export async function openFiles(playground: Playground, picked: PickedFile[]): Promise<void> {
  const { chart: chartFiles, others } = findChart(picked);
  const chart =
    chartFiles.length > 0 && (await awaitChart(playground, loadPicked(playground.bench.engine, chartFiles)));
  if (chart === undefined) return;
  const files = others.filter(({ path }) => !path.includes("/")).map(({ file }) => file);
  const unread = others.length - files.length;
  const refusals = unread > 0 ? [`${count(unread, "file")} in folders that are no chart stayed unopened.`] : [];
  const opened: Opened[] = [];
  for (const file of files.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))) {
    await readFile(playground.bench.engine, file).then(
      (each) => opened.push(each),
      (error: Error) => refusals.push(`${clip(file.name, 80)} was not opened: ${error.message.replace(/\.$/, "")}.`),
    );
  }

  let doc: Doc = chart ? await onChart(playground, chart) : withoutRecording(playground.bench.currentDoc());
  const placed = chart ? [clip(`chart: ${chart.name} ${chart.version}`, 100)] : [];
  const namesOf = (wanted: Role) => opened.filter(({ role }) => role === wanted).map(({ name }) => name);
  const overlays = namesOf("config");
  // Configs without values take the chart's place, unless they come with it.
  if (doc.chart && namesOf("values").length + overlays.length > 0) {
    if (namesOf("values").length > 0 || chart) doc = { ...doc, chart: { ...doc.chart, overlays } };
    else doc = { ...doc, chart: undefined, chartArchive: "" };
  }
  for (const input of inputs) {
    const own = opened.filter(({ role }) => (role === "values" ? "config" : role) === input);
    if (own.length === 0) continue;
    const names = clip(own.map(({ name }) => name).join(", "), 200);
    if (doc.bare && input !== "config" && input !== "requests") {
      refusals.push(`Not opened, since a bare template does not read it: ${names}. Open it together with a config.`);
      continue;
    }
    const held = holdsList(doc, input) ? own : joined(own);
    doc = readDoc({ ...doc, [input]: held, bare: doc.bare && input !== "config" });
    placed.push(`${input}: ${names}`);
  }
  for (const { name, text } of opened.filter(({ role }) => role === "template")) {
    if (placed.length > 0) refusals.push(`${clip(name, 80)} was not opened: a bare template must be opened by itself.`);
    else {
      doc = readDoc({ ...doc, config: [{ name, text }], bare: true, chart: undefined, chartArchive: "" });
      placed.push(`template: ${clip(name, 200)}`);
    }
  }

  const refused: Notice[] =
    refusals.length > 0 ? [{ key: "refused", tone: "warning", text: clip(refusals.join(" "), 600) }] : [];
  if (placed.length === 0) {
    for (const notice of refused) playground.bench.store.dispatch(notify(notice));
    return;
  }
  const title = chart
    ? titleOf(chart)
    : ((opened.find(({ role }) => role === "config") ?? opened[0])?.name ?? "Untitled");
  const told: Notice = { key: "opened", tone: "info", text: `Opened as ${placed.join("; ")}.` };
  playground.open({ doc, title, notices: [told, ...refused] }, true);
}

export function chooseFiles(playground: Playground): void {
  const picker = h("input", {
    type: "file",
    multiple: true,
    onchange: () =>
      openFiles(
        playground,
        [...(picker.files ?? [])].map((file) => ({ path: file.name, file })),
      ),
  });
  picker.click();
}
