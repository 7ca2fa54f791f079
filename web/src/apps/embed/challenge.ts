// A task with a solution: the solution as a diff from the reader's text, and a word when their outputs match.

import { button } from "../../base/ui/buttons";
import { openDialog } from "../../base/ui/dialog";
import { fill, h } from "../../base/ui/dom";
import { icon } from "../../base/ui/icons";
import type { Bench } from "../../kit/bench";
import { changedPaths, compareFiles } from "../../kit/output/unified";
import { Viewer } from "../../kit/output/viewer";
import { requestFor } from "../../kit/request";
import { sameWork } from "../../state/doc";
import { fileNamed, withTexts } from "../../state/files";
import { modeOf } from "../../state/mode";
import { editFile, type Files } from "../../state/state";
import type { Stage } from "./frame";

/** Gives the button that shows the solution. Beside a preset the solution may be a fragment, so there is none. */
export function challenge({ markup, start, area, remark }: Stage, bench: Bench): HTMLElement | undefined {
  const { solution } = markup;
  if (solution === undefined || "scenario" in markup.settings) return undefined;
  const { store, engine, signal } = bench;
  const solved = { name: start.doc.config.at(-1)?.name ?? "", text: solution };

  let expected: Promise<Files | undefined> | undefined;
  const expect = () => {
    const doc = withTexts(start.doc, [solved]);
    expected ??= engine.run({ ...requestFor(doc), op: modeOf(doc) === "lynq" ? "reconcile" : "render" }).then(
      (result) => result.files,
      () => {
        expected = undefined;
        return undefined;
      },
    );
    return expected;
  };
  store.watch(
    signal,
    (state) => [state.answer],
    async (answer) => {
      const files = answer && !sameWork(answer.doc, start.doc) ? answer.result.files : undefined;
      const wanted = files && (await expect());
      if (store.state.answer !== answer) return;
      const matches = files && wanted && changedPaths(files, wanted).length === 0;
      const praise = h(
        "span",
        { class: "row ok", "data-testid": "solved" },
        icon("check"),
        "Solved: your output matches the solution's.",
      );
      fill(remark, matches && praise);
    },
  );

  return button("Solution", () => {
    const ended = (text: string) => ({ [solved.name]: text.replace(/\n?$/, "\n") });
    const { sheet } = compareFiles(ended(fileNamed(bench.currentDoc(), solved.name)?.text ?? ""), ended(solution));
    const viewer = new Viewer({ label: "Changes from your text to the solution", testId: "solution" });
    const replace = () => {
      dialog.close();
      store.dispatch(editFile(solved));
    };
    const dialog = openDialog(
      area,
      "The solution, compared with your text",
      "wide",
      sheet.lines.length > 0
        ? h("div", { class: "panel embed-solution" }, viewer.element)
        : h("p", {}, "They are the same."),
      h(
        "div",
        { class: "row" },
        h("span", { class: "grow" }),
        button("Replace my text", replace, { class: "button primary" }),
      ),
    );
    viewer.show(sheet);
  });
}
