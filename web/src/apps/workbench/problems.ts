import { fill, h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import { paged } from "../../base/ui/paged";
import type { Severity } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { chainLinks, fixButton, placeLink } from "../../kit/links";
import { diagnosticsOf, type Problem } from "../../state/state";
import { completeOffer } from "./complete-offer";
import { schemaHint } from "./schema-hint";

const order: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

/** The list of diagnostics under the output, the worst first. It takes no room while there are none. */
export function problemList(bench: Bench): HTMLElement {
  const list = h("section", { class: "problems", "aria-label": "Problems", "data-testid": "problems", tabindex: 0 });

  function draw(problem: Problem) {
    const { output } = problem;
    const showOutput = () =>
      bench.showOutput({ path: output?.file ?? "", from: output?.line ?? 0, to: output?.line ?? 0 });
    return h(
      "div",
      { class: `problem ${problem.severity}` },
      icon(problem.severity),
      h(
        "p",
        { class: "message" },
        h("span", { class: "visually-hidden" }, `${problem.severity}: `),
        clip(problem.message, 2000),
      ),
      h(
        "div",
        { class: "row wraps small" },
        problem.class === "haproxy" && h("span", { class: "badge" }, "static check"),
        output?.line
          ? h("button", { type: "button", class: "link mono", onclick: showOutput }, `${output.file}:${output.line}`)
          : "",
        problem.file !== output?.file && placeLink(bench, problem, undefined, problem.doc),
        chainLinks(bench, problem, problem.doc),
        problem.fixes?.map((fix) => fixButton(bench, fix, problem.doc)),
      ),
    );
  }

  bench.store.watch(
    bench.signal,
    ({ answer, checks }) => [answer, checks],
    (answer, checks) => {
      const problems = diagnosticsOf({ answer, checks }).sort((a, b) => order[a.severity] - order[b.severity]);
      list.hidden = problems.length === 0;
      fill(list, schemaHint(bench, problems), completeOffer(bench, problems), paged(problems, draw, 30));
    },
  );
  return list;
}
