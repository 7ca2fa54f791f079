import type { Answer, State } from "../../state/state";

/** Input that could not be read leaves watches or objects out, and the stores would give false reasons for that. */
const wasRead = ({ result }: Answer) =>
  !result.diagnostics.some((each) => each.severity === "error" && ["config", "resources"].includes(each.class));

/** The newest answer that explains the stores. A render that failed for want of an object has one too. */
export function explained({ answer, good }: State): Answer | undefined {
  return answer?.result.explain && wasRead(answer) ? answer : good?.result.explain && good;
}
