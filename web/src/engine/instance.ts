// Runs wasm modules inside a worker. The other side of this boundary is internal/host/bridge.

import "go:wasm_exec";
import type { Job, Reply } from "./messages.ts";
import type { Outcome } from "./protocol.ts";

/** The part of Go's wasm_exec.js that is used here. */
declare class Go {
  argv: string[];
  exited: boolean;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

interface Exports {
  answer(request: Uint8Array, texts: (Uint8Array | number)[]): (Uint8Array | string)[];
  call?(input: Uint8Array): Uint8Array;
}

interface Instance {
  go: Go;
  exports: Exports;
  memory: WebAssembly.Memory;
}

const instances = new Map<string, Instance>();
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

async function start(name: string, module: WebAssembly.Module): Promise<void> {
  const go = new Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  const port = `haplab:${name}`;
  go.argv = [name, port];
  const exports = await new Promise<Exports>((ready, reject) => {
    const call = (other: string, input: Uint8Array) => instances.get(other)?.exports.call?.(input);
    Object.assign(globalThis, { [port]: { ready, call } });
    go.run(instance).then(() => reject(new Error(`${name}.wasm ended as it started`)), reject);
  });
  instances.set(name, { go, exports, memory: instance.exports.mem as WebAssembly.Memory });
}

function answer({ module, request, texts }: Job): Reply {
  const { go, exports, memory } = instances.get(module) as Instance;
  const bytes = texts.map((text) => (typeof text === "string" ? encoder.encode(text) : text));
  const reply = exports.answer(encoder.encode(JSON.stringify(request)), bytes);
  if (go.exited || !reply) return { crash: "it ran out of memory" };
  const result: Outcome = JSON.parse(decoder.decode(reply[0] as Uint8Array));
  const files: [string, string][] = [];
  for (let i = 1; i < reply.length; i += 2)
    files.push([reply[i] as string, decoder.decode(reply[i + 1] as Uint8Array)]);
  if (files.length > 0) result.files = Object.fromEntries(files.sort(([a], [b]) => (a < b ? -1 : 1)));
  return { result, memoryBytes: memory.buffer.byteLength };
}

export async function perform(job: Job): Promise<Reply> {
  try {
    for (const [name, module] of Object.entries(job.start)) await start(name, module);
    return answer(job);
  } catch (error) {
    return { crash: error instanceof Error ? error.message : String(error) };
  }
}
