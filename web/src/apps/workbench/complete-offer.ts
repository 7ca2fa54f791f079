import { button } from "../../base/ui/buttons";
import { type Child, h } from "../../base/ui/dom";
import { icon } from "../../base/ui/icons";
import type { Bench } from "../../kit/bench";
import { edit, type Problem } from "../../state/state";

/** Offers to complete the resources when a diagnostic says that this would help. */
export function completeOffer({ store }: Bench, problems: readonly Problem[]): Child {
  if (!problems.some(({ message, doc }) => !doc.complete && message.includes("--complete"))) return undefined;
  const text = "These manifests lack what a cluster adds, such as defaults, endpoints and certificates.";
  const accept = button("Complete as a cluster would", () => store.dispatch(edit({ complete: true })));
  return h("div", { class: "problem info" }, icon("info"), h("div", { class: "row wraps" }, text, accept));
}
