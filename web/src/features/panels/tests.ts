// The tests tab. While it is open, the config's validationTests run after each edit.

import { highlighterFor } from "../../base/highlight/outputs";
import { button, copyButton } from "../../base/ui/buttons";
import { openDialog } from "../../base/ui/dialog";
import { type Child, fill, h } from "../../base/ui/dom";
import { clip, duration } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import { paged } from "../../base/ui/paged";
import type { Result, ValidateAssertionResult, ValidateSkippedTest, ValidateTestResult } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { chainLinks, placeLink } from "../../kit/links";
import { Lines } from "../../kit/output/lines";
import { Viewer } from "../../kit/output/viewer";
import type { Mount } from "../../kit/panel";
import { type Doc, sameWork } from "../../state/doc";
import { waitingText } from "../../state/state";
import { listPane } from "./list-pane";

const pauseMs = 250;

const hasWarning = (test: ValidateTestResult) => test.assertions.some((each) => each.warning);

function outcome(passed: boolean, ...body: Child[]): HTMLElement {
  return h("div", { class: `outcome ${passed ? "ok" : "error"}` }, icon(passed ? "check" : "error"), body);
}

function assertion(bench: Bench, doc: Doc, each: ValidateAssertionResult): HTMLElement {
  const name = h(
    "span",
    {},
    h("span", { class: "visually-hidden" }, each.Passed ? "passed: " : "failed: "),
    clip(each.Description || [each.Type, each.target].filter(Boolean).join(" · "), 300),
  );
  return outcome(
    each.Passed,
    h(
      "div",
      { class: "row wraps" },
      name,
      each.checkedBy && h("span", { class: "badge" }, each.checkedBy),
      !each.Passed && placeLink(bench, each.place, undefined, doc),
    ),
    each.warning &&
      h("p", { class: "small" }, h("span", { class: "badge warning" }, "warning"), " ", clip(each.warning, 500)),
    each.Error && h("pre", { class: "excerpt" }, clip(each.Error, 2000)),
  );
}

/** Shows what a test's fixtures render, which is what its assertions looked at. */
async function showOutput(bench: Bench, doc: Doc, name: string): Promise<void> {
  const result = await bench.ask("test output", { op: "validate", tests: [name], testing: { files: true } }, doc);
  if (!result) return;
  const files = result.tests?.[0]?.files ?? {};
  const viewer = new Viewer({ label: "Output of the test", testId: "test-output" });
  const draw = () => viewer.show({ lines: new Lines(files[menu.value] ?? ""), highlight: highlighterFor(menu.value) });
  const options = Object.keys(files).map((path) =>
    h("option", { value: path, selected: path === "haproxy.cfg" }, path),
  );
  const menu = h("select", { class: "field mono", "aria-label": "File", onchange: draw }, options);
  const tools = h(
    "div",
    { class: "row" },
    menu,
    copyButton("Copy this output", () => files[menu.value] ?? ""),
  );
  openDialog(
    bench.element,
    `Output of ${clip(name, 80)}`,
    "wide",
    tools,
    h("div", { class: "panel framed" }, viewer.element),
  );
  draw();
}

function skippedEntry(bench: Bench, doc: Doc, { testName, stripped, reason, place }: ValidateSkippedTest): HTMLElement {
  const head = h(
    "div",
    { class: "row wraps" },
    placeLink(bench, place, clip(testName, 200), doc),
    h("span", { class: "badge" }, stripped ? "stripped" : "skipped"),
  );
  return h("div", { class: "entry outcome" }, icon("minus"), head, h("p", { class: "muted" }, reason));
}

function asText({ tests = [] }: Partial<Result>): string {
  const tick = (passed: boolean) => (passed ? "✓" : "✗");
  const lines = tests.flatMap((test) => [
    `${tick(test.passed)} ${test.testName}`,
    ...(test.problem ? [`  ✗ ${test.problem.message}`] : []),
    ...test.assertions.map(
      (each) => `  ${tick(each.Passed)} ${each.Description || each.Type}${each.Error && `: ${each.Error}`}`,
    ),
  ]);
  return `${lines.join("\n")}\n`;
}

export const testsPanel: Mount = (host, bench, signal) => {
  let report: Partial<Result> = {};
  /** The work that the report is of. */
  let reported: Doc | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const unfolded = new Map<string, boolean>();
  const waiting = h("span", { class: "muted small" });
  const tally = h("div", { class: "row", role: "status", "data-testid": "test-tally" }, waiting);
  const outdated = h("div", { class: "row", "data-testid": "tests-outdated" });
  const body = listPane(
    host,
    "Tests",
    tally,
    outdated,
    copyButton("Copy the report", () => asText(report)),
  );

  function testEntry(test: ValidateTestResult, doc: Doc) {
    const { testName, passed, problem } = test;
    // A choice made while a test passed must not hide that it now fails.
    const key = `${passed} ${testName}`;
    const summary = h(
      "summary",
      { class: passed ? "ok" : "error", "data-key": testName, onclick: () => unfolded.set(key, !entry.open) },
      icon(passed ? "check" : "error"),
      h("span", { class: "visually-hidden" }, passed ? "passed: " : "failed: "),
      h("strong", { class: "mono" }, clip(testName, 200)),
      h("span", { class: "muted small ellipsis grow" }, clip(test.description, 300)),
      h("span", { class: "muted small time" }, duration(1000 * test.duration)),
    );
    const details = h(
      "div",
      { class: "stack" },
      problem &&
        outcome(
          false,
          h("p", { class: "message" }, clip(problem.message, 2000)),
          h(
            "div",
            { class: "row wraps small" },
            placeLink(bench, problem, undefined, doc),
            chainLinks(bench, problem, doc),
          ),
        ),
      test.assertions.map((each) => assertion(bench, doc, each)),
      h(
        "div",
        { class: "row" },
        !test.renderError && button("Show its output", () => showOutput(bench, doc, testName)),
        placeLink(bench, test.place, undefined, doc),
      ),
    );
    const entry = h(
      "details",
      { class: "entry", open: unfolded.get(key) ?? (!passed || hasWarning(test)) },
      summary,
      details,
    );
    return entry;
  }

  /** A verdict must not pass for that of text which it has not seen. */
  function drawAge() {
    const isOld = reported && !sameWork(reported, bench.store.state.doc);
    fill(outdated, isOld && h("span", { class: "badge warning" }, "Out of date"));
  }

  async function run(doc: Doc) {
    const result = await bench.ask("tests", { op: "validate" }, doc);
    if (!result || signal.aborted) return;
    reported = doc;
    drawAge();
    report = result;
    const { tests = [], skippedTests = [], passedTests = 0, failedTests = 0 } = result;
    if (tests.length + skippedTests.length === 0) {
      fill(tally, h("span", { class: "muted small" }, "No test ran"));
      return fill(
        body,
        h(
          "p",
          { class: "empty" },
          clip(result.diagnostics.find((each) => each.severity === "error")?.message ?? "", 500),
        ),
      );
    }
    const warned = tests.filter(hasWarning).length;
    fill(
      tally,
      failedTests > 0 && h("span", { class: "badge error" }, `${failedTests} failed`),
      h("span", { class: passedTests > 0 ? "badge ok" : "badge" }, `${passedTests} passed`),
      warned > 0 && h("span", { class: "badge warning" }, `${warned} with warnings`),
      skippedTests.length > 0 && h("span", { class: "badge" }, `${skippedTests.length} skipped`),
      h("span", { class: "muted small ellipsis" }, "Tests use their own fixtures, not resources.yaml"),
    );
    const failedFirst = tests.toSorted((a, b) => Number(a.passed) - Number(b.passed));
    fill(
      body,
      paged(failedFirst, (test) => testEntry(test, doc), 200),
      paged(skippedTests, (test) => skippedEntry(bench, doc, test)),
    );
  }

  bench.store.watch(signal, ({ doc }) => [doc], drawAge);
  bench.store.watch(
    signal,
    (state) => [waitingText(state, "Running the tests…")],
    (text) => fill(waiting, text),
  );
  signal.addEventListener("abort", () => clearTimeout(timer));
  bench.store.watch(
    signal,
    ({ answer }) => [answer],
    (answer) => {
      const delay = timer === undefined ? 0 : pauseMs;
      clearTimeout(timer);
      if (answer) timer = setTimeout(run, delay, answer.doc);
    },
  );
};
