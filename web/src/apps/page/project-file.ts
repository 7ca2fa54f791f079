// The haplab.yaml of a download. internal/host/project reads it.

import { archiveName, splitConfigs } from "../../state/chart";
import { chosenVersion, type Doc, type Input } from "../../state/doc";

/** `pathsOf` gives the files of an input that the archive holds. JSON is YAML, and needs no rules for quoting. */
export function projectFile(doc: Doc, pathsOf: (input: Input) => string[]): string {
  const schemaFolders = new Set(pathsOf("schemaFiles").map((path) => `./${path.replace(/[^/]*$/, "")}`));
  const cluster = {
    resources: pathsOf("resources"),
    scenario: pathsOf("scenario")[0],
    schemas: [...(doc.schemas ? ["bundled"] : []), ...schemaFolders],
    unavailableSchemas: doc.unavailable,
    namespace: doc.namespace,
    complete: doc.complete,
    untyped: doc.untyped,
    set: doc.values,
  };
  const chart = doc.bare ? undefined : doc.chart;
  const configs = pathsOf("config").map((name) => ({ name }));
  const { values, overlays } = splitConfigs(configs, chart);
  const keys = {
    chart: chart && archiveName(chart),
    values: values.map(({ name }) => name),
    release: chart?.release,
    apiVersions: chart?.apiVersions,
    kubeVersion: chart?.kubeVersion,
    config: overlays.map(({ name }) => name),
    haproxyVersion: chosenVersion(doc),
    requests: pathsOf("requests")[0],
    ...(doc.bare ? { bare: true } : cluster),
  };
  const isSet = (value: unknown) =>
    typeof value === "object" && value ? Object.keys(value).length > 0 : Boolean(value);
  return Object.entries(keys)
    .filter(([, value]) => isSet(value))
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
    .join("");
}
