import { assets } from "../engine/assets";
import type { Input as EngineInput } from "../engine/client";
import { archiveName, splitConfigs } from "../state/chart";
import { chosenVersion, type Doc, fileNames } from "../state/doc";
import { joined } from "../state/files";

/** The part of every request that says what the document is. */
export function requestFor(doc: Doc): Omit<EngineInput, "op"> {
  const requests = doc.requests ? { name: fileNames.requests, text: doc.requests } : undefined;
  const common = { config: [...doc.config], haproxyVersion: chosenVersion(doc), requests };
  if (doc.bare) return { ...common, bareTemplate: true };
  return {
    ...common,
    ...chartOf(doc),
    resources: [...doc.resources],
    scenario: doc.scenario.trim() ? { name: fileNames.scenario, text: doc.scenario } : undefined,
    schemas: [...doc.schemaFiles],
    untyped: doc.untyped,
    bundledSchemas: doc.schemas,
    unavailableSchemas: [...doc.unavailable],
    namespace: doc.namespace,
    complete: doc.complete,
    values: doc.values,
  };
}

function chartOf({ chart, chartArchive, config }: Doc): Pick<EngineInput, "chart" | "config"> {
  if (!chart) return {};
  const { values, overlays } = splitConfigs(config, chart);
  const install = {
    release: chart.release,
    apiVersions: [...chart.apiVersions],
    kubeVersion: chart.kubeVersion,
    live: true,
  };
  return { config: overlays, chart: { name: archiveName(chart), source: chartArchive, values, install } };
}

/** The schemas that a render will probably ask for, which can download beside the engine instead of after it. */
export function likelySchemas({ config, schemas, bare }: Doc): string[] {
  if (!schemas || bare) return [];
  const plurals = new Set(Array.from(joined(config).matchAll(/\bresources: *(\w+)/g), (match) => match[1]));
  return assets.schemaIndex.filter(({ plural }) => plurals.has(plural)).map(({ file }) => file);
}
