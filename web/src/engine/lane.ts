// The queue of one wasm module. Each module has a worker of its own, so that a slow one holds up no other.

import { assets } from "./assets.ts";
import type { Downloads } from "./downloads.ts";
import { EngineError } from "./errors.ts";
import type { Platform } from "./platform.ts";
import type { File, Install, Op, Outcome, Request } from "./protocol.ts";
import { Runner } from "./runner.ts";

/** A request, which may ask for the site's schemas in place of its own. Those that it needs are then fetched. */
export type Input = Omit<Request, "schemaIndex" | "from"> & {
  bundledSchemas?: boolean;
  from?: Input;
  chart?: ChartInput;
};

/** A Helm chart, whose run comes before a request's configs. */
export interface ChartInput {
  /** What messages call its archive. */
  name: string;
  /** The archive as bytes or in base64, or the files of the folder by their paths. "" says that it is missing. */
  source: Uint8Array | string | Record<string, Uint8Array | string>;
  values: File[];
  install: Install;
}

export type Status = { module: string } & (
  | { state: "downloading"; loaded: number; total: number }
  | { state: "running"; op: Op }
  | { state: "idle"; memoryBytes: number }
);

export interface Task {
  input: Input;
  /** A later task on the same channel makes this one needless. */
  channel?: unknown;
  timeoutMs?: number;
  resolve(result: Outcome | undefined): void;
  reject(error: unknown): void;
}

export class Lane {
  readonly #module: string;
  readonly #platform: Platform;
  readonly #downloads: Downloads;
  readonly #report: (status: Status) => void;
  /** The schemas fetched so far go with every request, so that the next one needs no second round. */
  #schemas: File[] = [];
  #queue: Task[] = [];
  #current?: Task;
  #runner?: Runner;

  constructor(module: string, platform: Platform, downloads: Downloads, report: (status: Status) => void) {
    this.#module = module;
    this.#platform = platform;
    this.#downloads = downloads;
    this.#report = report;
  }

  add(task: Task): void {
    const replaced = task.channel === undefined ? -1 : this.#queue.findIndex((t) => t.channel === task.channel);
    if (replaced < 0) this.#queue.push(task);
    else this.#queue.splice(replaced, 1, task)[0]?.resolve(undefined);
    if (!this.#current) this.#next();
  }

  /** Refuses the waiting tasks and ends the worker, if it is busy or `always` is set. */
  stop(always: boolean): void {
    if (!this.#current && !always) return;
    const stopped = new EngineError("stopped", "Stopped.");
    for (const task of [this.#current, ...this.#queue.splice(0)]) task?.reject(stopped);
    this.#runner?.end(stopped);
    this.#next();
  }

  /** Gives up the requests of a channel, because a later one has gone to another module. */
  withdraw(channel: unknown): void {
    for (const task of [this.#current, ...this.#queue]) {
      if (channel !== undefined && task?.channel === channel) task.resolve(undefined);
    }
  }

  /** Starts the downloads and the worker side by side, ahead of the first request. */
  async preload(schemas: string[]): Promise<void> {
    this.#liveRunner();
    await Promise.all([this.#download(this.#module), this.#addSchemas(schemas)]);
    if (!this.#current) this.#next();
  }

  #next(): void {
    const task = this.#queue.shift();
    this.#current = task;
    if (!task) {
      this.#report({ module: this.#module, state: "idle", memoryBytes: this.#runner?.memoryBytes ?? 0 });
      return;
    }
    this.#perform(task)
      .then((result) => task.resolve(this.#superseded(task) ? undefined : result), task.reject)
      .finally(() => this.#current === task && this.#next());
  }

  #superseded(task: Task): boolean {
    return (
      this.#current !== task || (task.channel !== undefined && this.#queue.some((t) => t.channel === task.channel))
    );
  }

  async #perform(task: Task): Promise<Outcome | undefined> {
    const { input } = task;
    const runner = this.#liveRunner();
    for (let modules = [this.#module]; ; ) {
      const missing = modules.filter((name) => !runner.started.has(name));
      const start = await Promise.all(missing.map(async (name) => [name, await this.#download(name)] as const));
      if (this.#superseded(task)) return undefined;
      const request = this.#withSchemas(input);
      this.#report({ module: this.#module, state: "running", op: input.op });
      const result = await runner.run(this.#module, request, Object.fromEntries(start), task.timeoutMs);
      if (!result.needs) return result;
      modules = result.needs.modules ?? [];
      const schemas = (result.needs.schemas ?? []).filter((name) => !request.schemas?.some((s) => s.name === name));
      if (schemas.length === 0 && modules.every((name) => runner.started.has(name))) {
        throw new EngineError("crashed", `The engine asked for what it has: ${JSON.stringify(result.needs)}.`);
      }
      await this.#addSchemas(schemas);
    }
  }

  #withSchemas({ bundledSchemas, from, ...input }: Input): Request {
    const request = { ...input, from: from && this.#withSchemas(from) };
    if (!bundledSchemas) return request;
    return { ...request, schemas: [...this.#schemas, ...(input.schemas ?? [])], schemaIndex: assets.schemaIndex };
  }

  #liveRunner(): Runner {
    if (!this.#runner || this.#runner.ended) this.#runner = new Runner(this.#platform);
    return this.#runner;
  }

  #download(name: string): Promise<WebAssembly.Module> {
    return this.#downloads.module(name, (loaded, total) =>
      this.#report({ module: this.#module, state: "downloading", loaded, total }),
    );
  }

  async #addSchemas(names: string[]): Promise<void> {
    const fetched = await Promise.all(names.map((name) => this.#downloads.schema(name)));
    this.#schemas = [...new Set([...this.#schemas, ...fetched])].sort((a, b) => (a.name < b.name ? -1 : 1));
  }
}
