import type { Answer, State } from "../state/state";

/** The newest answer that explains the stores. A render that failed for want of an object has one too. */
export function explained({ answer, good }: State): Answer | undefined {
  return answer?.result.explain ? answer : good?.result.explain && good;
}
