// Puts the run of a Helm chart in front of a request that names one. It is loaded with the first such request.

import type { Answer, Engine, RunOptions } from "./client.ts";
import { EngineError } from "./errors.ts";
import type { ChartInput, Input } from "./lane.ts";
import type { ChartResult, File, Op, Outcome } from "./protocol.ts";

/** These come at every key, and must not wait for a run: the last one will do. */
const PASSIVE: readonly Op[] = ["complete", "hover", "signature", "definition", "checkObjects"];
const OWN: readonly Op[] = ["openChart", "checkValues", "runChart", "presets"];

/** A run is seconds of work, so it waits for a pause this long in the typing. */
const PAUSE_MS = 400;
const PATIENCE_MS = 300_000;
/** Enough for undo, and for the two sides of a comparison. */
const KEPT_RUNS = 4;

const texts = new WeakMap<Outcome, readonly File[]>();

/** The files of the chart, rendered or not, that the places of a result may point into. */
export const chartFilesOf = (result: Outcome | undefined): readonly File[] => (result && texts.get(result)) ?? [];

export const fromBase64 = (text: string) => Uint8Array.from(atob(text), (each) => each.charCodeAt(0));

const filesOf = ({ order = [], files = {} }: ChartResult) => order.map((name) => ({ name, text: files[name] ?? "" }));

const hasError = ({ diagnostics }: Outcome) => diagnostics.some(({ severity }) => severity === "error");

export class Charts {
  readonly #engine: Engine;
  readonly #runs = new Map<string, Promise<ChartResult>>();
  readonly #checks = new Map<unknown, symbol>();
  #last?: { source: ChartInput["source"]; values: number; run: ChartResult };
  #table?: { source: ChartInput["source"]; coverage: File };
  /** The same bytes must go with each request, or they would cross to the worker again. */
  #decoded?: { from: string; bytes: Uint8Array };

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** `wanted` says whether the answer is still waited for, and throws once the engine was stopped. */
  async answer(channel: unknown, whole: Input, wanted: () => boolean, options?: RunOptions) {
    const { chart, ...input } = whole;
    if (chart && input.op === "migrate") return this.#migrate(channel, chart, input, wanted, options);
    if (chart?.source && OWN.includes(input.op)) return this.#ask(input.op, chart, input, channel, options);
    const checks = channel === undefined ? undefined : this.#checksOf(channel);

    /** A request with its chart's run in the chart's place. */
    const expand = async ({ chart, ...side }: Input) => {
      if (!chart) return { input: side, run: { diagnostics: [] } };
      let run: ChartResult | undefined;
      if (PASSIVE.includes(side.op)) run = this.#lastRun(chart);
      else if (chart.source === "") run = missing(chart);
      else run = await this.#run(chart, side, checks, wanted, options);
      if (!run || !wanted()) return undefined;
      return { input: { ...side, config: [...filesOf(run), ...chart.values, ...(side.config ?? [])] }, run };
    };

    const now = await expand(whole);
    if (!now) return undefined;
    if (hasError(now.run)) return failureOf(now.run, whole.from && "new");
    if (chart) this.#last = { source: chart.source, values: chart.values.length, run: { ...now.run, diagnostics: [] } };
    const old = whole.from && (await expand(whole.from));
    if (whole.from && !old) return undefined;
    if (old && hasError(old.run)) return failureOf(old.run, "old");
    const result: Outcome | undefined = await this.#engine.latest(channel, { ...now.input, from: old?.input }, options);
    result?.diagnostics.unshift(...now.run.diagnostics);
    if (result) texts.set(result, filesOf(now.run));
    return result;
  }

  /** A migration report needs the chart's table and no run. Without the archive it has the built-in table, and says so. */
  async #migrate(channel: unknown, chart: ChartInput, input: Input, wanted: () => boolean, options?: RunOptions) {
    if (chart.source === "") return this.#engine.latest(channel, input, options);
    if (this.#table?.source !== chart.source) {
      const opened = (await this.#ask("openChart", chart, input, undefined, options)) as ChartResult;
      if (!opened.chart || hasError(opened)) return { diagnostics: opened.diagnostics };
      const name = `${opened.chart.name} ${opened.chart.version}`;
      this.#table = { source: chart.source, coverage: { name, text: JSON.stringify(opened.coverage ?? []) } };
    }
    return wanted() ? this.#engine.latest(channel, { ...input, coverage: this.#table.coverage }, options) : undefined;
  }

  /** Checks have a channel of their own: a request on the caller's would say that the caller no longer waits. */
  #checksOf(channel: unknown): symbol {
    const checks = this.#checks.get(channel) ?? Symbol("checks");
    this.#checks.set(channel, checks);
    return checks;
  }

  #lastRun({ source, values }: ChartInput): ChartResult {
    const last = this.#last;
    return last?.source === source && last.values === values.length ? last.run : { diagnostics: [] };
  }

  async #run(chart: ChartInput, input: Input, channel: unknown, wanted: () => boolean, options?: RunOptions) {
    const checked = await this.#ask("checkValues", chart, input, channel, options);
    if (!checked?.key) return checked;
    const { key } = checked;
    if (chart.install.live && this.#last && !this.#runs.has(key)) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    if (!wanted()) return undefined;
    const running =
      this.#runs.get(key) ?? (this.#ask("runChart", chart, input, undefined, options) as Promise<ChartResult>);
    this.#runs.delete(key);
    this.#runs.set(key, running);
    for (const old of [...this.#runs.keys()].slice(0, -KEPT_RUNS)) this.#runs.delete(old);
    let run: ChartResult | undefined;
    try {
      run = await running;
    } finally {
      // An error has a place in values that the key does not tell apart, so a failed run is not kept.
      if ((!run || hasError(run)) && this.#runs.get(key) === running) this.#runs.delete(key);
    }
    if (hasError(run)) return run;
    // A kept run may be of an earlier text, so the warnings are the check's.
    return { ...run, diagnostics: checked.diagnostics };
  }

  #ask(op: Op, chart: ChartInput, input: Input, channel: unknown, options?: RunOptions) {
    const { name, source, values, install } = chart;
    const folder = typeof source === "object" && !(source instanceof Uint8Array);
    const entries = folder ? Object.entries(source) : [[name, this.#bytes(source)] as const];
    // Bytes cross to the worker as a text does.
    const resources = entries.map(([path, content]) => ({ name: path, text: content as string }));
    const { namespace, limits, now, untyped } = input;
    const request = { op, config: values, resources, install: { ...install, folder }, namespace, limits, now, untyped };
    const timeoutMs = options?.timeoutMs ?? PATIENCE_MS;
    return this.#engine.latest(channel, request, { timeoutMs }) as Promise<Answer<"runChart"> | undefined>;
  }

  #bytes(source: string | Uint8Array): Uint8Array {
    if (typeof source !== "string") return source;
    try {
      if (this.#decoded?.from !== source) this.#decoded = { from: source, bytes: fromBase64(source) };
    } catch {
      throw new EngineError("crashed", "The stored chart is damaged: choose its archive again.");
    }
    return this.#decoded.bytes;
  }
}

/** A failed run as the answer to the request that waited for it. A comparison names the side, as the engine does. */
function failureOf(run: ChartResult, side?: "old" | "new"): Outcome {
  const diagnostics = run.diagnostics.map((each) =>
    side && each.severity === "error"
      ? { ...each, message: `the ${side} side does not render: ${each.message}` }
      : each,
  );
  const failure = { diagnostics };
  texts.set(failure, run.sources ?? []);
  return failure;
}

function missing({ name }: ChartInput): Outcome {
  return {
    diagnostics: [
      { severity: "error", class: "config", code: "chart-failure", message: `These values need their chart, ${name}.` },
    ],
  };
}
