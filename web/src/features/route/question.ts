import type { Input } from "../../engine/client";
import { renderedInput } from "../../engine/rendered";
import { requestFor } from "../../kit/request";
import type { Doc } from "../../state/doc";
import type { Answer } from "../../state/state";

/** What every question to the tracer holds. All have the same texts, so that none crosses into its worker twice. */
export function about(good: Answer, doc: Doc): Omit<Input, "op"> {
  return {
    ...renderedInput(good.result),
    haproxyVersion: good.doc.haproxyVersion,
    resources: good.doc.bare ? [] : [...good.doc.resources],
    requests: requestFor(doc).requests,
    config: [],
    schemas: [],
    scenario: undefined,
    bundledSchemas: false,
  };
}
