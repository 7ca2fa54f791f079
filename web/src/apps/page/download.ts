import { fromBase64 } from "../../engine/charts";
import type { Result } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { archive } from "../../kit/output/archive";
import { archiveName } from "../../state/chart";
import { type Doc, fileNames, type Input, inputs, mainFile, sameWork } from "../../state/doc";
import { fileNamed, filesOf } from "../../state/files";
import { dismiss, notify } from "../../state/state";
import type { Playground } from "./playground";
import { projectFile } from "./project-file";

const readme = `The files at the top are the output. haplab-input/ holds what they were rendered from,
as a project: run "haplab render" there to get them again.

To check them with HAProxy, run this here:

    haproxy -c -dr -f haproxy.cfg
`;

const original = "haproxy.cluster.cfg";

const relocation = (baseDir = "") =>
  `${baseDir} is replaced by "." in haproxy.cfg, so that it finds its files here. ${original} is as rendered.`;

function inputFiles(doc: Doc): [string, string][] {
  const nameOf = (name: string) => (doc.bare && name === fileNames.config ? "template.txt" : name);
  const written = (input: Input) => filesOf(doc, input).filter(({ text }) => text !== "");
  const project = {
    name: "haplab.yaml",
    text: projectFile(doc, (input) => written(input).map(({ name }) => nameOf(name))),
  };
  const starting = doc.startingResources?.map(({ name, text }) => ({ name: `starting-${name}`, text })) ?? [];
  // A file of the user's that has the project's name keeps it.
  const files = [...inputs.flatMap(written), ...starting, ...(fileNamed(doc, project.name) ? [] : [project])];
  return files.map(({ name, text }) => [`haplab-input/${nameOf(name)}`, text]);
}

/** The config with its base directory replaced by the current one, wherever that stands as a path or starts one. */
function relocate(config: string, baseDir: string | undefined): string {
  if (!baseDir || baseDir === "/") return config;
  const escaped = baseDir.replace(/[^\w/]/g, "\\$&");
  return config.replace(new RegExp(`(?<![\\w./-])${escaped}(?![\\w.-])`, "g"), ".");
}

/** The render of exactly this document. A download is also the way to rescue work, so it never waits for a slow one. */
async function renderOf(bench: Bench, doc: Doc): Promise<Result | undefined> {
  const { good, answer, run } = bench.store.state;
  if (good && sameWork(good.doc, doc)) return good.result;
  const result = answer && run !== "slow" ? await bench.ask("download", { op: "render" }, doc) : undefined;
  return result?.files && result;
}

/** Saves every output, laid out as HAProxy expects it, with the inputs beside it. */
export async function downloadAll({ bench }: Playground): Promise<void> {
  const doc = bench.currentDoc();
  const result = await renderOf(bench, doc);
  const config = result?.files?.[mainFile] ?? "";
  const local = relocate(config, result?.baseDir);
  const files: [string, string | Uint8Array][] = [
    ...Object.entries({ ...result?.files, ...(local !== config && { [mainFile]: local, [original]: config }) }),
    ...(result?.applied ?? []).map(({ name, text }): [string, string] => [`k8s/${name}.yaml`, text]),
    ...inputFiles(doc),
  ];
  if (doc.chart && doc.chartArchive)
    files.push([`haplab-input/${archiveName(doc.chart)}`, fromBase64(doc.chartArchive)]);
  const note = local !== config && relocation(result?.baseDir);
  if (config) files.push(["README.txt", note ? `${note}\n\n${readme}` : readme]);

  const link = document.createElement("a");
  link.download = "haplab.tar.gz";
  link.href = URL.createObjectURL(new Blob([await archive("haplab", files, new Date())], { type: "application/gzip" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  const text = result ? note : "This text has not rendered, so the archive holds your inputs and no output.";
  bench.store.dispatch(text ? notify({ key: "download", tone: "info", text, untilEdit: true }) : dismiss("download"));
}
