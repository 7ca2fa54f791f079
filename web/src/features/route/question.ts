import type { Input } from "../../engine/client";
import { renderedInput } from "../../engine/rendered";
import { type Doc, fileNames } from "../../state/doc";
import type { Answer } from "../../state/state";

/** What every question to the tracer holds. All have the same texts, so that none crosses into its worker twice. */
export function about(good: Answer, doc: Doc): Omit<Input, "op"> {
  return {
    ...renderedInput(good.result),
    haproxyVersion: good.doc.haproxyVersion,
    resources: good.doc.bare ? [] : [...good.doc.resources],
    requests: doc.requests ? { name: fileNames.requests, text: doc.requests } : undefined,
    config: [],
    schemas: [],
    scenario: undefined,
    bundledSchemas: false,
  };
}
