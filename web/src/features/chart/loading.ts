// Gets a chart from the user's computer or from the site, and puts it into a document.

import { h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import type { ChartInput, Engine } from "../../engine/client";
import type { ChartDescription } from "../../engine/protocol";
import { hostedResponse } from "../../kit/presets";
import { archiveName } from "../../state/chart";
import { type Doc, readDoc } from "../../state/doc";

export interface LoadedChart extends ChartDescription {
  /** The .tgz, in base64. */
  readonly archive: string;
}

/** A file with its path below what was dropped or chosen. */
export interface PickedFile {
  readonly path: string;
  readonly file: File;
}

/** This only keeps a wrong folder out of memory. The chart's own, lower limits are the engine's. */
const largestRead = 128 << 20;

const bytesOf = async (content: Blob | Response) => new Uint8Array(await content.arrayBuffer());

function toBase64(bytes: Uint8Array): string {
  let binary = "";
  for (let at = 0; at < bytes.length; at += 4096) binary += String.fromCharCode(...bytes.subarray(at, at + 4096));
  return btoa(binary);
}

/** Throws an error whose message is for the user. */
async function load(engine: Engine, name: string, source: Exclude<ChartInput["source"], string>): Promise<LoadedChart> {
  const opened = await engine.run({ op: "openChart", chart: { name, source, values: [], install: {} } });
  const [problem] = opened.diagnostics;
  if (problem || !opened.chart) throw new Error(`${clip(name, 80)} was not opened: ${problem?.message}.`);
  return { ...opened.chart, archive: source instanceof Uint8Array ? toBase64(source) : (opened.archive ?? "") };
}

const isArchive = ({ path }: PickedFile) => /^[^/]*\.(?:tgz|tar\.gz)$/i.test(path);

/** Takes the chart out of some files: an archive, or the outermost folder that has a Chart.yaml. */
export function findChart(picked: readonly PickedFile[]): { chart: PickedFile[]; root?: string; others: PickedFile[] } {
  const [root] = picked
    .filter(({ path }) => path.endsWith("/Chart.yaml"))
    .map(({ path }) => path.slice(0, -"Chart.yaml".length))
    .sort((a, b) => a.length - b.length);
  const archive = picked.find(isArchive);
  const belongs = (each: PickedFile) => (root ? each.path.startsWith(root) : each === archive);
  return { chart: picked.filter(belongs), root, others: picked.filter((each) => !belongs(each)) };
}

export async function loadPicked(engine: Engine, picked: readonly PickedFile[]): Promise<LoadedChart> {
  const { chart, root } = findChart(picked);
  // Whatever was chosen as an archive is tried as one.
  const [first] = chart.length > 0 || picked.length > 1 ? chart : picked;
  if (!first) throw new Error("The folder was not opened: it has no Chart.yaml.");
  const name = root?.slice(0, -1) ?? first.path;
  const wanted = root ? chart.filter(({ path }) => !path.includes("/.git/")) : [first];
  if (wanted.reduce((sum, { file }) => sum + file.size, 0) > largestRead) {
    throw new Error(`${clip(name, 80)} was not opened: it is far larger than a chart may be.`);
  }
  if (!root) return load(engine, name, await bytesOf(first.file));
  const entries = wanted.map(async ({ path, file }) => [path.slice(root.length), await bytesOf(file)] as const);
  return load(engine, name, Object.fromEntries(await Promise.all(entries)));
}

/** The chart that `haplab presets` left on the site, if it has this one. */
export async function loadHosted(engine: Engine, named: Pick<ChartDescription, "name" | "version">) {
  const name = archiveName(named);
  // Scripts lie in assets/, beside presets/.
  const response = await hostedResponse(new URL(`../presets/${encodeURIComponent(name)}`, import.meta.url));
  return response && load(engine, name, await bytesOf(response));
}

export function pick(what: "archive" | "folder", then: (picked: PickedFile[]) => void): void {
  const picker = h("input", {
    type: "file",
    accept: what === "archive" && ".tgz,.gz",
    webkitdirectory: what === "folder",
    onchange: () =>
      then([...(picker.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }))),
  });
  picker.click();
}

/** The document with this chart in the place of its own. The settings of the release stay. */
export function withChart(doc: Doc, { name, version, digest, archive }: LoadedChart): Doc {
  const { chart } = readDoc({ chart: { ...doc.chart, name, version, digest } });
  return { ...doc, chart, chartArchive: archive, bare: false };
}

export const starterValues = {
  name: "values.yaml",
  text: `# Your values for the chart. Paste values.yaml, the output of "helm get values",
# a Flux HelmRelease or an Argo CD Application, or start here.
controller:
  config:
    # An edit to a template renders at once. Any other value runs the chart again.
    templateSnippets: {}
`,
};
