import { fill, h } from "../ui/dom";
import { count } from "../ui/format";
import { icon } from "../ui/icons";
import type { Bench } from "../workbench/bench";

const caveat =
  "HAProxy itself does not run here. The check reports only what it is sure of, so HAProxy may refuse more.";

/** What the HAProxy check made of the output that is shown. */
export function verdict({ store }: Bench, signal: AbortSignal): HTMLElement {
  const element = h("div", { "data-testid": "verdict", title: caveat });
  store.watch(
    signal,
    (state) => [state.good],
    (good) => {
      const findings = good?.result.diagnostics.filter((each) => each.class === "haproxy") ?? [];
      const errors = findings.filter(({ severity }) => severity === "error").length;
      const warnings = findings.filter(({ severity }) => severity === "warning").length;
      const tone = errors > 0 ? "error" : warnings > 0 ? "warning" : "ok";
      const found = [errors > 0 && count(errors, "error"), warnings > 0 && count(warnings, "warning")].filter(Boolean);
      element.className = `row small ${tone}`;
      // Nothing has checked an output that was rendered ahead of time, and a bare template is no HAProxy config.
      if (good?.ms === undefined || good.doc.bare) return fill(element);
      fill(
        element,
        icon(tone === "ok" ? "check" : tone),
        h(
          "span",
          { class: "ellipsis" },
          found.join(", ") || "No problem found",
          h("span", { class: "muted" }, ` · static check for HAProxy ${good.doc.haproxyVersion}`),
        ),
      );
    },
  );
  return element;
}
