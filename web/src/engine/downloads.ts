// Fetches wasm modules and bundled schemas, each once. A failure is forgotten, so that asking again retries.

import { assets } from "./assets.ts";
import { EngineError } from "./errors.ts";
import type { Platform } from "./platform.ts";
import type { File } from "./protocol.ts";

/** A download that delivers nothing for this long has failed. */
const STALL_MS = 30_000;

/** What a message calls each module. */
const PARTS: Record<string, string> = {
  engine: "the engine",
  complete: "the engine that completes a cluster",
  chart: "the chart runner",
  compare: "the part of haplab that compares outputs",
  decode: "the part of haplab that reads certificates, archives and time zones",
  lynq: "the Lynq engine",
  migration: "the part of haplab that reads other controllers' annotations",
  objects: "the part of haplab that validates objects",
  redact: "the part of haplab that finds credentials",
  traffic: "the request tracer",
};

const unreachable = "the site cannot be reached. Once it has been used online, it is there offline too";

type Progress = (loaded: number, total: number) => void;

export class Downloads {
  readonly #platform: Platform;
  readonly #modules = new Map<string, Promise<WebAssembly.Module>>();
  readonly #schemas = new Map<string, Promise<File>>();

  constructor(platform: Platform) {
    this.#platform = platform;
  }

  /** The compiled module outlives its workers, so replacing one downloads nothing. */
  module(name: string, progress: Progress): Promise<WebAssembly.Module> {
    const asset = assets.modules[name];
    if (!asset) return Promise.reject(new EngineError("download", `This build of haplab has no ${name} module.`));
    return this.#once(this.#modules, asset.file, PARTS[name] ?? name, async (response, alive) => {
      const counted = count(response.clone(), (loaded) => {
        alive();
        progress(loaded, asset.size);
      });
      // Streaming compiles while it downloads, but insists on a type that a plain file server may not know.
      const compiled =
        response.headers.get("Content-Type") === "application/wasm"
          ? WebAssembly.compileStreaming(response)
          : response.arrayBuffer().then(WebAssembly.compile);
      return (await Promise.all([compiled, counted]))[0];
    });
  }

  schema(name: string): Promise<File> {
    const path = `${assets.schemaFolder}/${name}`;
    return this.#once(this.#schemas, path, `the schema ${name}`, async (response) => ({
      name,
      text: await response.text(),
    }));
  }

  #once<T>(
    cache: Map<string, Promise<T>>,
    path: string,
    what: string,
    read: (response: Response, alive: () => void) => Promise<T>,
  ): Promise<T> {
    const known = cache.get(path);
    if (known) return known;
    const controller = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const alive = () => {
      clearTimeout(timer);
      timer = setTimeout(() => controller.abort(new Error("the connection stalled")), STALL_MS);
    };
    alive();
    const download = this.#platform
      .fetch(path, controller.signal)
      .then((response) => {
        if (!response.ok) throw new Error(`the server answered ${response.status} for ${path}`);
        return read(response, alive);
      })
      .catch((error: Error) => {
        cache.delete(path);
        controller.abort();
        // A fetch gives a TypeError for every failure of the network, in words that differ between browsers.
        const why = error instanceof TypeError ? unreachable : error.message;
        throw new EngineError("download", `Could not download ${what}: ${why}.`);
      })
      .finally(() => clearTimeout(timer));
    cache.set(path, download);
    return download;
  }
}

async function count(response: Response, report: (loaded: number) => void): Promise<void> {
  const reader = response.body?.getReader();
  let loaded = 0;
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    loaded += chunk.value.length;
    report(loaded);
  }
}
