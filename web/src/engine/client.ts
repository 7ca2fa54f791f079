// The one module through which pages, embeds and the API talk to the workers.

import type { Charts } from "./charts.ts";
import { Downloads } from "./downloads.ts";
import { EngineError } from "./errors.ts";
import { type ChartInput, type Input, Lane, type Status } from "./lane.ts";
import { browser, type Platform } from "./platform.ts";
import type {
  ChartResult,
  LynqResult,
  MigrationResult,
  Op,
  Outcome,
  PresetsResult,
  RedactResult,
  Result,
  RouteResult,
} from "./protocol.ts";

export { EngineError, type Failure } from "./errors.ts";
export type { ChartInput, Input, Status };

/** The folder of wasm/ that answers an operation, where that is not the engine. Each is fetched on first use. */
const MODULES: Partial<Record<Op, string>> = {
  reconcile: "lynq",
  openChart: "chart",
  checkValues: "chart",
  runChart: "chart",
  presets: "chart",
  checkObjects: "objects",
  certificates: "decode",
  redact: "redact",
  migrate: "migration",
  route: "traffic",
  suggest: "traffic",
};

/** The result of an operation, where that is not the engine's. */
interface Answers {
  reconcile: LynqResult;
  openChart: ChartResult;
  checkValues: ChartResult;
  runChart: ChartResult;
  presets: PresetsResult;
  checkObjects: Outcome;
  redact: RedactResult;
  migrate: MigrationResult;
  route: RouteResult;
  suggest: RouteResult;
}

export type Answer<O extends Op> = O extends keyof Answers ? Answers[O] : Result;

export interface RunOptions {
  /** How long the worker may take before it counts as hung. The default grows with the input, from a minute. */
  timeoutMs?: number;
}

/**
 * Runs requests in workers. Nothing is downloaded until one is needed.
 *
 * Every request carries its whole input, so one engine can serve any number of editors, and a worker that is
 * replaced loses only its caches. A request that gets no result is rejected with an EngineError.
 */
export class Engine {
  readonly #platform: Platform;
  readonly #downloads: Downloads;
  readonly #lanes = new Map<string, Lane>();
  readonly #listeners = new Set<(status: Status) => void>();
  /** The newest request of each channel that waits for a chart. */
  readonly #newest = new Map<unknown, Input>();
  #charts?: Charts;
  #stops = 0;

  constructor(platform: Platform = browser()) {
    this.#platform = platform;
    this.#downloads = new Downloads(platform);
  }

  /** Answers a request, after those that were given before it. */
  run<O extends Op>(input: Input & { op: O }, options?: RunOptions): Promise<Answer<O>> {
    return this.latest(undefined, input, options) as Promise<Answer<O>>;
  }

  /**
   * Answers a request unless a later one comes on the same channel first: then it gives undefined.
   * A channel is any value, such as "render" or the editor that asks.
   */
  latest<O extends Op>(
    channel: unknown,
    input: Input & { op: O },
    options?: RunOptions,
  ): Promise<Answer<O> | undefined> {
    this.#newest.delete(channel);
    if (input.chart || input.from?.chart) {
      return this.#afterChart(channel, input, options) as Promise<Answer<O> | undefined>;
    }
    return new Promise<Outcome | undefined>((resolve, reject) => {
      const lane = this.#lane(input.op, input.complete || input.from?.complete);
      for (const other of this.#lanes.values()) if (other !== lane) other.withdraw(channel);
      lane.add({ input, channel, timeoutMs: options?.timeoutMs, resolve, reject });
    }) as Promise<Answer<O> | undefined>;
  }

  /** Turns the bytes of a file into text, by the command line's rule, and tells which input it is. */
  identify(name: string, bytes: Uint8Array): Promise<Result> {
    // A text crosses to the worker beside its request, and from there as bytes.
    return this.run({ op: "identify", resources: [{ name, text: bytes as unknown as string }] });
  }

  /** Fetches what an operation needs, with the named bundled schemas. A failure shows when a request is made. */
  preload(op: Op = "render", schemas: string[] = []): void {
    this.#lane(op)
      .preload(schemas)
      .catch(() => {});
  }

  /** Ends whatever is running or waiting. The next request gets a fresh worker. */
  stop(): void {
    this.#stops++;
    for (const lane of this.#lanes.values()) lane.stop(false);
  }

  /** Ends the idle workers too, which frees their memory. */
  close(): void {
    this.#stops++;
    this.#charts = undefined;
    for (const lane of this.#lanes.values()) lane.stop(true);
  }

  /** Tells a listener what each module is doing, until the returned function is called. */
  subscribe(listener: (status: Status) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  async #afterChart(channel: unknown, input: Input, options?: RunOptions): Promise<Outcome | undefined> {
    const stops = this.#stops;
    if (channel !== undefined) this.#newest.set(channel, input);
    const wanted = () => {
      if (stops !== this.#stops) throw new EngineError("stopped", "Stopped.");
      return channel === undefined || this.#newest.get(channel) === input;
    };
    try {
      const module = await import("./charts.ts").catch((error: Error) => {
        throw new EngineError("download", `Could not download the chart runner: ${error.message}`);
      });
      if (!wanted()) return undefined;
      this.#charts ??= new module.Charts(this);
      return await this.#charts.answer(channel, input, wanted, options);
    } finally {
      if (this.#newest.get(channel) === input) this.#newest.delete(channel);
    }
  }

  /** Completing a cluster takes a larger build of the engine. */
  #lane(op: Op, completes = false): Lane {
    const module = MODULES[op] ?? (completes ? "complete" : "engine");
    let lane = this.#lanes.get(module);
    if (!lane) {
      lane = new Lane(module, this.#platform, this.#downloads, (status) => {
        for (const listener of this.#listeners) listener(status);
      });
      this.#lanes.set(module, lane);
    }
    return lane;
  }
}

let shared: Engine | undefined;

/** The engine that everything on a page shares. */
export function sharedEngine(): Engine {
  shared ??= new Engine();
  return shared;
}
