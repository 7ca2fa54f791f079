// One worker, from its start until it is ended.

import { EngineError } from "./errors.ts";
import { type Reply, splitTexts } from "./messages.ts";
import type { Platform, Thread } from "./platform.ts";
import type { Outcome, Request } from "./protocol.ts";

/** The step budget ends a template's endless loop long before this. The rest allows for reading a large input. */
const patienceMs = (characters: number) => 60_000 + characters / 200;

export class Runner {
  /** The modules that run in the worker. */
  readonly started = new Set<string>();
  /** Why the worker was ended, once it was. */
  ended?: EngineError;
  memoryBytes = 0;

  readonly #thread: Thread;
  #texts: string[] = [];
  #waiting?: { resolve(result: Outcome): void; reject(error: EngineError): void };

  constructor(platform: Platform) {
    const died = (reason: string) => this.end(new EngineError("crashed", `The engine failed: ${reason}.`));
    const replied = (reply: Reply) => {
      if ("crash" in reply) return died(reply.crash);
      this.memoryBytes = reply.memoryBytes;
      this.#waiting?.resolve(reply.result);
    };
    this.#thread = platform.spawn(replied, died);
  }

  /** Runs one job. The caller waits for it before it gives the next. */
  run(module: string, whole: Request, start: Record<string, WebAssembly.Module>, timeoutMs?: number): Promise<Outcome> {
    if (this.ended) return Promise.reject(this.ended);
    const { request, texts } = splitTexts(whole);
    const known = texts.map((text) => {
      const position = this.#texts.indexOf(text);
      return position < 0 ? text : position;
    });
    this.#thread.post({ start, module, request, texts: known });
    this.#texts = texts;
    for (const name of Object.keys(start)) this.started.add(name);

    const limit = timeoutMs ?? patienceMs(texts.reduce((sum, text) => sum + text.length, 0));
    const message = `The engine gave no answer in ${Math.ceil(limit / 1000)} s, and was stopped.`;
    const timer = setTimeout(() => this.end(new EngineError("timeout", message)), limit);
    return new Promise<Outcome>((resolve, reject) => {
      this.#waiting = { resolve, reject };
    }).finally(() => clearTimeout(timer));
  }

  end(reason: EngineError): void {
    this.ended ??= reason;
    this.#thread.end();
    this.#waiting?.reject(this.ended);
  }
}
