import { archive } from "../output/archive";
import { type Doc, inputs, mainFile } from "../state/doc";
import { fileNames, isStale, notify } from "../state/state";
import type { Playground } from "./playground";

const readme = `The files at the top are the output. haplab-input/ holds what they were rendered from.

To check them with HAProxy, run this here:

    haproxy -c -dr -f haproxy.cfg
`;

const relocated = `
haproxy.cfg names the folder that it has in the cluster. local.cfg is the same file with that folder
made relative, so check that one instead:

    haproxy -c -dr -f local.cfg
`;

function inputFiles(doc: Doc): [string, string][] {
  const nameOf = (input: (typeof inputs)[number]) =>
    input === "config" && doc.bare ? "template.txt" : fileNames[input];
  return inputs.filter((input) => doc[input] !== "").map((input) => [`haplab-input/${nameOf(input)}`, doc[input]]);
}

/** The config with its base directory replaced by the current one, wherever that stands as a path or starts one. */
function relocate(config: string, baseDir: string | undefined): string {
  if (!baseDir || baseDir === "/") return config;
  const escaped = baseDir.replace(/[^\w/]/g, "\\$&");
  return config.replace(new RegExp(`(?<![\\w./-])${escaped}(?![\\w.-])`, "g"), ".");
}

/** Saves every output, laid out as HAProxy expects it, with the inputs beside it. */
export async function downloadAll({ bench }: Playground): Promise<void> {
  const doc = bench.currentDoc();
  const { state } = bench.store;
  const stale = isStale(state);
  const result = stale ? undefined : state.good?.result;
  const config = result?.files?.[mainFile] ?? "";
  const local = relocate(config, result?.baseDir);
  const files: [string, string][] = [
    ...Object.entries(result?.files ?? {}),
    ...(result?.applied ?? []).map(({ name, text }): [string, string] => [`k8s/${name}.yaml`, text]),
    ...inputFiles(doc),
  ];
  if (doc.startingResources) files.push(["haplab-input/starting-resources.yaml", doc.startingResources]);
  if (local !== config) files.push(["local.cfg", local]);
  if (config) files.push(["README.txt", local === config ? readme : readme + relocated]);

  const link = document.createElement("a");
  link.download = "haplab.tar.gz";
  link.href = URL.createObjectURL(new Blob([await archive("haplab", files, new Date())], { type: "application/gzip" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  if (!result) {
    const text = "This text has not rendered, so the archive holds your inputs and no output.";
    bench.store.dispatch(notify({ key: "download", tone: "info", text }));
  }
}
