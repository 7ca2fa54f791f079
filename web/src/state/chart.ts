// The Helm chart of a document. With one, the configs are its values.

/** What a link says of a chart. internal/host/permalink has its twin. */
export interface ChartReference {
  readonly name: string;
  readonly version: string;
  /** Tells two charts of one name and version apart. */
  readonly digest: string;
  readonly release: string;
  readonly apiVersions: readonly string[];
  readonly kubeVersion: string;
  /** The names of the configs that are no values, and are merged over what the chart renders. */
  readonly overlays: readonly string[];
}

/** Parts a document's configs into the chart's values and what is merged over its output. */
export function splitConfigs<File extends { name: string }>(
  config: readonly File[],
  chart: ChartReference | undefined,
) {
  const isValues = ({ name }: File) => chart !== undefined && !chart.overlays.includes(name);
  return { values: config.filter(isValues), overlays: config.filter((file) => !isValues(file)) };
}

/** What `helm package` calls the chart's archive. */
export const archiveName = ({ name, version }: Pick<ChartReference, "name" | "version">) => `${name}-${version}.tgz`;
