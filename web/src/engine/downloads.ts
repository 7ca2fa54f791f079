// Fetches wasm modules and bundled schemas, each once. A failure is forgotten, so that asking again retries.

import { assets } from "./assets.ts";
import { EngineError } from "./errors.ts";
import type { Platform } from "./platform.ts";
import type { File } from "./protocol.ts";

/** A download that delivers nothing for this long has failed. */
const STALL_MS = 30_000;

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
    return this.#once(this.#modules, name, asset.file, async (response, alive) => {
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
    return this.#once(this.#schemas, name, path, async (response) => ({ name, text: await response.text() }));
  }

  #once<T>(
    cache: Map<string, Promise<T>>,
    key: string,
    path: string,
    read: (response: Response, alive: () => void) => Promise<T>,
  ): Promise<T> {
    const known = cache.get(key);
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
        if (!response.ok) throw new Error(`the server answered ${response.status}`);
        return read(response, alive);
      })
      .catch((error: Error) => {
        cache.delete(key);
        controller.abort();
        throw new EngineError("download", `Could not download ${path}: ${error.message}`);
      })
      .finally(() => clearTimeout(timer));
    cache.set(key, download);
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
