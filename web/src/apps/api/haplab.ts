// The API for other tools. It is a public interface: add to it, and never change what is there.

import type { Answer, ChartInput, Engine, Input } from "../../engine/client.ts";
import type { File, Limits, Op, Result, Want } from "../../engine/protocol.ts";

/** The site builder fills this in. */
declare const HAPLAB_STARTER: string;

import { renderedInput } from "../../engine/rendered.ts";

/** One text, or several in order. Diagnostics call a text without a name config.yaml, resources.yaml and so on. */
export type Source = string | File | readonly (string | File)[];

export interface ChartOptions {
  /** A Helm chart: the bytes of its .tgz, or the files of its folder by their paths. */
  chart: Uint8Array | ArrayBuffer | Readonly<Record<string, string | Uint8Array>>;
  /** The chart's values, or a Flux HelmRelease or Argo CD Application that holds them. */
  values?: Source;
  release?: string;
  apiVersions?: string[];
  kubeVersion?: string;
}

export interface Options extends Want {
  /** The config with its libraries, or with `bareTemplate` one template. */
  config: Source;
  /** Kubernetes objects, as YAML or JSON. */
  resources?: Source;
  /** A scenario. A render reads from it what URLs answer. */
  scenario?: string | File;
  /** True, the default, for the bundled schemas; false for none; or the files of a schema directory. */
  schemas?: boolean | Source;
  /** Gives templates every object as a map, while the schemas still check the objects. */
  untyped?: boolean;
  /** Watch keys whose schema counts as unavailable. */
  unavailableSchemas?: string[];
  /** "major.minor". The default is the one that the config names, and otherwise 3.4. */
  haproxyVersion?: string;
  /** For namespaced objects that have none, and for a chart's release. */
  namespace?: string;
  /** Fills in what a cluster would: defaults, metadata, endpoints and TLS Secrets. */
  complete?: boolean;
  bareTemplate?: boolean;
  /** The time that templates see, in RFC 3339. */
  now?: string;
  limits?: Limits;
  /** How long to wait before rejecting. The default grows with the input, from a minute. */
  timeoutMs?: number;
}

export interface OptionsWithChart extends Omit<Options, "config">, ChartOptions {
  /** Merged over the chart's output. */
  config?: Source;
}

/** The config is given, or comes from a chart. */
type Inputs = Options | OptionsWithChart;

interface Comparison {
  /** What the old side has in place of the options of the same name. */
  from: Partial<OptionsWithChart>;
  /** A requests file, to follow through both sides beside the requests that are derived. */
  requests?: string | File;
  /** Renders both sides with the fixtures of their validation test of this name. */
  test?: string;
  /** The only kinds of operation that the pod's agent has. */
  agentOps?: string[];
  /** Follows every derived request, however long that takes. */
  exhaustive?: boolean;
}

export type DiffOptions = Inputs & Comparison;

export interface RenderedOptions extends Pick<Options, "haproxyVersion" | "limits" | "now" | "timeoutMs"> {
  files: Readonly<Record<string, string>>;
  /** The directory that the files are deployed in. The default is /etc/haproxy. */
  baseDir?: string;
}

/** An item of a list is a URL, a curl command, or an entry of a requests file. */
export type Requests = string | File | readonly (string | Readonly<Record<string, unknown>>)[];

/**
 * Each call gives the object that the command of its name prints with `-o json`. A mistake in the input is a
 * diagnostic in that object. A call is rejected, with an EngineError, only when there is no result at all.
 */
export interface Haplab {
  render(options: Inputs): Promise<Result>;
  /** Runs the config's validationTests: all, or those named. */
  validate(options: Inputs & { tests?: string[] }): Promise<Result>;
  simulate(options: Inputs & { scenario: string | File }): Promise<Result>;
  /** Compares two renders: the verdict, the diffs, and the requests that move. */
  diff(options: DiffOptions): Promise<Result>;
  /** Reconciles the LynqForm in `config` for one row of values. */
  reconcile(options: Options & { values?: Record<string, string> }): Promise<Answer<"reconcile">>;
  /**
   * Follows requests through the render of `config`, or through `files`: haproxy.cfg and what it names, by path.
   * `requests` is a list, or a requests file.
   */
  route(options: (Inputs | RenderedOptions) & { requests: Requests }): Promise<Result & Answer<"route">>;
  /** Classifies the annotations and ConfigMap keys of other ingress controllers. It needs no config. */
  migrate(options: Partial<OptionsWithChart> & { resources: Source }): Promise<Answer<"migrate">>;
  /** Checks the HAProxy configuration in `config`. */
  check(options: Pick<Options, "config" | "haproxyVersion" | "timeoutMs">): Promise<Result>;
  /** Runs a chart, and gives what `helm template` would print as `manifest`. */
  template(options: ChartOptions & Pick<Options, "namespace" | "limits" | "timeoutMs">): Promise<Answer<"runChart">>;
  /** Gives the presets that HAPTIC's manual names as `files`, and writes nothing. */
  presets(options: ChartOptions & Pick<Options, "untyped" | "limits" | "timeoutMs">): Promise<Answer<"presets">>;
  /** Gives the files of a small working project, and writes nothing. */
  init(): Promise<Pick<Result, "files" | "diagnostics">>;
  /** Rejects the calls under way and frees the engine's memory. A later call starts it again. */
  close(): void;
}

function files(source: Source | undefined, field: string, extension = "yaml"): File[] {
  return [source].flat().map((entry, i) => {
    const file =
      typeof entry === "string" ? { name: `${field}${i ? `-${i + 1}` : ""}.${extension}`, text: entry } : entry;
    if (typeof file?.name !== "string" || typeof file.text !== "string") {
      throw new TypeError(`${field} must be a string, a {name, text} object of strings, or a list of those`);
    }
    return file;
  });
}

function chartInput(options: ChartOptions, manifest: boolean): ChartInput {
  const { chart, values = [], release, apiVersions, kubeVersion } = options;
  if (typeof chart !== "object" || chart === null || Array.isArray(chart)) {
    throw new TypeError("chart must be the bytes of a .tgz, or an object that maps paths to the contents of files");
  }
  // The engine knows bytes again by their identity, so it gets a copy that the caller cannot change.
  const source = structuredClone(chart instanceof ArrayBuffer ? new Uint8Array(chart) : chart);
  return {
    name: "chart.tgz",
    source,
    values: files(values, "values"),
    install: { release, apiVersions, kubeVersion, manifest },
  };
}

function toInput<O extends Op>(op: O, options: Partial<OptionsWithChart>): Input & { op: O } {
  const {
    chart,
    config = chart === undefined ? undefined : [],
    resources = [],
    scenario,
    schemas = !options.bareTemplate,
    trace,
    origins,
    explain,
    ...rest
  } = options;
  return {
    ...(rest as Omit<typeof rest, "values">),
    ...(chart !== undefined && { chart: chartInput({ ...options, chart }, op === "runChart"), values: undefined }),
    op,
    config: op === "check" ? files(config, "haproxy", "cfg") : files(config, "config"),
    resources: files(resources, "resources"),
    scenario: scenario === undefined ? undefined : files(scenario, "scenario")[0],
    schemas: typeof schemas === "boolean" ? [] : files(schemas, "schemas"),
    bundledSchemas: schemas === true,
    want: { trace, origins, explain },
  };
}

function toDiffInput({ from, requests, test, agentOps, exhaustive, ...options }: DiffOptions): Input & { op: "diff" } {
  if (typeof from !== "object" || from === null) throw new TypeError("from must hold what the old side has instead");
  const tests = test === undefined ? [] : [test];
  return {
    ...toInput("diff", options),
    tests,
    from: { ...toInput("render", { ...options, ...from }), tests },
    requests: requests === undefined ? undefined : files(requests, "requests")[0],
    diff: { agentOps, exhaustive },
  };
}

async function route(
  engine: Engine,
  { requests, ...options }: Parameters<Haplab["route"]>[0],
): ReturnType<Haplab["route"]> {
  const { haproxyVersion, limits, now, timeoutMs } = options;
  const [file] = files(
    Array.isArray(requests) ? JSON.stringify(requests, null, 1) : (requests as string | File),
    "requests",
  );
  const rendered: Result =
    "files" in options
      ? { files: options.files, baseDir: options.baseDir, diagnostics: [] }
      : await engine.run(toInput("render", { ...options, origins: true }), { timeoutMs });
  const { origins, ...result } = rendered;
  if (!rendered.files) return result;
  const question = { op: "route" as const, ...renderedInput(rendered), requests: file, haproxyVersion, limits, now };
  const { routes, diagnostics } = await engine.run(question, { timeoutMs });
  return { ...result, routes, diagnostics: [...result.diagnostics, ...diagnostics] };
}

export function over(engine: Engine): Haplab {
  const call =
    <O extends Op>(op: O) =>
    async (options: Partial<OptionsWithChart>) =>
      engine.run(toInput(op, options), { timeoutMs: options.timeoutMs });
  return {
    render: call("render"),
    validate: call("validate"),
    simulate: call("simulate"),
    diff: async (options) => engine.run(toDiffInput(options), { timeoutMs: options.timeoutMs }),
    route: (options) => route(engine, options),
    reconcile: call("reconcile") as Haplab["reconcile"],
    template: call("runChart"),
    presets: call("presets"),
    migrate: (options) => call("migrate")({ config: [], ...options, schemas: false }),
    check: call("check"),
    init: async () => ({ files: JSON.parse(HAPLAB_STARTER), diagnostics: [] }),
    close: () => engine.close(),
  };
}
