// What the client and a worker say to each other.

import type { File, Outcome, Request } from "./protocol.ts";

/** A text, the bytes of a file, or a position among the texts of the worker's last request. */
export type Text = string | Uint8Array | number;

export interface Job {
  /** Modules to start before answering. They stay for later jobs. */
  start: Record<string, WebAssembly.Module>;
  /** The module that answers. */
  module: string;
  /** The request with its texts left empty. */
  request: Request;
  texts: Text[];
}

/** After a crash the worker's state is unknown, and it must be replaced. */
export type Reply = { result: Outcome; memoryBytes: number } | { crash: string };

/** Takes the texts out of a request, in the order of Request.Files in Go. */
export function splitTexts(whole: Request): { request: Request; texts: string[] } {
  const texts: string[] = [];
  const strip = ({ name, text }: File): File => {
    texts.push(text);
    return { name, text: "" };
  };
  const config = whole.config?.map(strip);
  const resources = whole.resources?.map(strip);
  const scenario = whole.scenario && strip(whole.scenario);
  const schemas = whole.schemas?.map(strip);
  const rendered = whole.rendered?.map(strip);
  const requests = whole.requests && strip(whole.requests);
  const origins = whole.origins && strip(whole.origins);
  const coverage = whole.coverage && strip(whole.coverage);
  const { request: from, texts: older = [] } = whole.from ? splitTexts(whole.from) : {};
  const request = { ...whole, config, resources, scenario, schemas, rendered, requests, origins, coverage, from };
  return { request, texts: [...texts, ...older] };
}
