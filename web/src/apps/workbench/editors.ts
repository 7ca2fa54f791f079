// Ties the three editors to the state: texts both ways, and diagnostics as marks.

import type { Diagnostic as Mark } from "@codemirror/lint";
import { clip } from "../../base/ui/format";
import type { Bench } from "../../kit/bench";
import { Editor } from "../../kit/editor/editor";
import { markedRange } from "../../kit/editor/positions";
import { type Input, inputs } from "../../state/doc";
import { type Mode, modeOf } from "../../state/mode";
import { diagnosticsOf, edit, inputOf, moveCursor, type Problem, type State } from "../../state/state";
import type { Store } from "../../state/store";

const labels: Record<Input, string> = { config: "Config", resources: "Resources", scenario: "Scenario" };

const hints: Record<Input, string> = {
  config: "Paste an HAProxyTemplateConfig, its spec, or Helm values.",
  resources:
    "Paste Kubernetes objects, such as the output of\nkubectl get ingresses,services,endpointslices -A -o yaml",
  scenario: "What URLs answer (http:), and what happens to the cluster over time (steps:).",
};

const modeHints: Partial<Record<Mode, Partial<typeof hints>>> = {
  bare: { config: 'Write a template, such as {{ "hello" }}' },
  lynq: {
    resources:
      "Paste the live objects, such as the output of\nkubectl get deployment NAME -o yaml --show-managed-fields",
    scenario: "What happens to the form and its objects over time (steps:).",
  },
};

/** An editor with more marks than this is no easier to read, and is slower to type in. */
const mostMarks = 500;

export function createEditors(store: Store<State>, root: Document | ShadowRoot): Record<Input, Editor> {
  const create = (input: Input) =>
    new Editor({
      label: labels[input],
      testId: input,
      root,
      onText: (text) => store.dispatch(edit({ [input]: text })),
      onCursor: (cursor) => store.dispatch(moveCursor(input === "config" ? cursor : undefined)),
    });
  return { config: create("config"), resources: create("resources"), scenario: create("scenario") };
}

export function drawEditors(bench: Bench): void {
  const { store, signal, editors } = bench;
  for (const input of inputs) {
    const editor = editors[input];
    store.watch(
      signal,
      ({ doc, wrap }) => [modeOf(doc), wrap],
      (mode, wrap) => {
        const syntax = input !== "config" ? "yaml" : mode === "bare" ? "template" : "config";
        editor.configure({ syntax, wrap, hint: modeHints[mode]?.[input] ?? hints[input] });
      },
    );

    let shown = -1;
    /** What the editor's marks were made from. */
    let marked: readonly string[] = [];
    store.watch(
      signal,
      ({ doc, opened }) => [doc[input], opened],
      (text, opened) => {
        if (opened === shown) editor.setText(text);
        else editor.open(text);
        marked = [];
        shown = opened;
      },
    );

    // While the text is ahead of the answer, the editor moves the old marks along with the edits.
    store.watch(
      signal,
      ({ answer, checks }) => [answer, checks],
      (answer, checks) => {
        if (!answer || !editor.shows(answer.doc[input])) return;
        const here = diagnosticsOf({ answer, checks })
          .filter((problem) => problem.line && inputOf(problem) === input && editor.shows(problem.doc[input]))
          .slice(0, mostMarks);
        // Marking closes the tooltip that is being read, so an answer that says nothing new must not do it.
        const sources = here.flatMap(({ doc, ...rest }) => [JSON.stringify(rest), ...inputs.map((each) => doc[each])]);
        if (sources.length > 0 && sources.length === marked.length && sources.every((each, i) => each === marked[i])) {
          return;
        }
        marked = sources;
        editor.mark(here.map((problem) => markOf(bench, editor, problem)));
      },
    );
    signal.addEventListener("abort", () => editor.destroy());
  }
}

function markOf(bench: Bench, editor: Editor, problem: Problem): Mark {
  return {
    ...markedRange(editor.view.state.doc, problem),
    severity: problem.severity,
    message: clip(problem.message, 1000),
    source: problem.class === "haproxy" ? "HAProxy static check" : undefined,
    actions: problem.fixes?.map((fix) => ({
      name: clip(fix.title, 80),
      apply: () => bench.applyFix(fix, problem.doc),
    })),
  };
}
