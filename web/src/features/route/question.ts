import type { Input } from "../../engine/client";
import { renderedInput } from "../../engine/rendered";
import { requestFor } from "../../kit/request";
import { chosenVersion, type Doc } from "../../state/doc";
import type { Answer } from "../../state/state";

/** What every question to the tracer holds. All have the same texts, so that none crosses into its worker twice. */
export function about(good: Answer, doc: Doc): Omit<Input, "op"> {
  return {
    ...renderedInput(good.result),
    haproxyVersion: chosenVersion(good.doc) ?? good.result.configVersion,
    resources: good.doc.bare ? [] : [...good.doc.resources],
    requests: requestFor(doc).requests,
    config: [],
    chart: undefined,
    schemas: [],
    scenario: undefined,
    bundledSchemas: false,
  };
}
