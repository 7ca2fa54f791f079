import { fill, h } from "../../base/ui/dom";
import { count } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import type { Bench } from "../../kit/bench";
import { isStale } from "../../state/state";

const caveat =
  "HAProxy itself does not run here. The check reports only what it is sure of, so HAProxy may refuse more.";

/** What the HAProxy check made of the output that is shown. */
export function verdict({ store }: Bench, signal: AbortSignal): HTMLElement {
  const element = h("div", { "data-testid": "verdict" });
  store.watch(
    signal,
    (state) => [state.good?.result.haproxy, isStale(state)],
    (report, stale) => {
      const [errors = 0, warnings = 0] = ["error", "warning"].map(
        (severity) => report?.findings?.filter((finding) => finding.severity === severity).length,
      );
      const tone = errors > 0 ? "error" : warnings > 0 ? "warning" : "ok";
      const found = [errors > 0 && count(errors, "error"), warnings > 0 && count(warnings, "warning")].filter(Boolean);
      element.className = `row small ${tone}`;
      if (stale)
        return fill(element, h("span", { class: "muted ellipsis" }, "The last good output, from an earlier text"));
      fill(
        element,
        report && [
          icon(tone === "ok" ? "check" : tone),
          h(
            "span",
            { class: "ellipsis", title: caveat },
            `Static check: ${found.join(", ") || "no problem found"}`,
            h("span", { class: "muted" }, ` · HAProxy ${report.version}`),
          ),
        ],
      );
    },
  );
  return element;
}
