// Passes a render on to a module that reads rendered files.

import type { Request, Result } from "./protocol.ts";

type Rendered = Pick<Request, "rendered" | "baseDir" | "origins">;

/** The same texts for the same result, so that they cross into the worker once. */
const made = new WeakMap<Result, Rendered>();

export function renderedInput(result: Result): Rendered {
  const { files = {}, baseDir, origins } = result;
  const input = made.get(result) ?? {
    rendered: Object.entries(files).map(([name, text]) => ({ name, text })),
    baseDir,
    origins: origins && { name: "origins.json", text: JSON.stringify(origins) },
  };
  made.set(result, input);
  return input;
}
