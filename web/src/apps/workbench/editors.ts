// Ties the editors to the state: texts both ways, and diagnostics as marks.

import type { Diagnostic as Mark } from "@codemirror/lint";
import { clip } from "../../base/ui/format";
import type { Bench } from "../../kit/bench";
import { Editor } from "../../kit/editor/editor";
import { markedRange } from "../../kit/editor/positions";
import { type Doc, type Input, inputs } from "../../state/doc";
import { fileNamed, filesOf } from "../../state/files";
import { type Mode, modeOf } from "../../state/mode";
import { diagnosticsOf, editFile, moveCursor, type Problem, type State, shownFile } from "../../state/state";
import type { Store } from "../../state/store";

export const labels: Record<Input, string> = {
  config: "Config",
  resources: "Resources",
  scenario: "Scenario",
  schemaFiles: "Schemas",
  requests: "Requests",
};

const hints: Record<Input, string> = {
  requests: "- url: http://shop.example.com/api\n  expect: {backend: shop_api}",
  schemaFiles: "Paste a CRD or an OpenAPI schema.",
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
      onText: (text) => store.dispatch(editFile({ name: shownFile(store.state, input)?.name ?? "", text })),
      onCursor: (cursor) => store.dispatch(moveCursor(input === "config" ? cursor : undefined)),
    });
  return Object.fromEntries(inputs.map((input) => [input, create(input)])) as Record<Input, Editor>;
}

export function drawEditors(bench: Bench): void {
  for (const input of inputs) {
    drawLook(bench, input);
    drawText(bench, input);
    drawMarks(bench, input);
    bench.signal.addEventListener("abort", () => bench.editors[input].destroy());
  }
}

function drawLook({ store, signal, editors }: Bench, input: Input): void {
  store.watch(
    signal,
    (state) => [modeOf(state.doc), state.wrap, shownFile(state, input) === state.doc.config.at(-1)],
    (mode, wrap, last) => {
      const syntax = input !== "config" ? "yaml" : mode === "bare" && last ? "template" : "config";
      editors[input].configure({ syntax, wrap, hint: modeHints[mode]?.[input] ?? hints[input] });
    },
  );
}

/** One editor shows all the files of its input in turn, and each keeps its own cursor and undo history. */
function drawText({ store, signal, editors }: Bench, input: Input): void {
  const editor = editors[input];
  const bookmarks = new Map<string, () => void>();
  let shown = { opened: -1, name: "" };
  store.watch(
    signal,
    (state) => [shownFile(state, input)?.name ?? "", shownFile(state, input)?.text ?? "", state.opened],
    (name, text, opened) => {
      const before = shown;
      shown = { opened, name };
      if (opened !== before.opened) {
        bookmarks.clear();
        return editor.open(text);
      }
      const renamed = !fileNamed(store.state.doc, before.name) && editor.shows(text);
      if (name !== before.name && !renamed) {
        bookmarks.set(before.name, editor.bookmark());
        (bookmarks.get(name) ?? (() => editor.open(text)))();
      }
      editor.setText(text);
    },
  );
}

/** While the text is ahead of the answer, the editor moves the old marks along with the edits. */
function drawMarks(bench: Bench, input: Input): void {
  const editor = bench.editors[input];
  /** What the editor's marks were made from. */
  let marked: readonly unknown[] = [];
  bench.store.watch(
    bench.signal,
    (state) => [state.answer, state.checks, shownFile(state, input)?.name, state.opened],
    (answer, checks, name, opened) => {
      const isShown = (doc: Doc) => filesOf(doc, input).some((file) => file.name === name && editor.shows(file.text));
      if (!answer || !isShown(answer.doc)) return;
      const here = diagnosticsOf({ answer, checks })
        .filter((problem) => problem.line && problem.file === name && isShown(problem.doc))
        .slice(0, mostMarks);
      // Marking closes the tooltip that is being read, so an answer that says nothing new must not do it.
      const sources = here.flatMap(({ doc, ...rest }) => [
        opened,
        JSON.stringify(rest),
        ...inputs.map((each) => doc[each]),
      ]);
      if (sources.length > 0 && sources.length === marked.length && sources.every((each, i) => each === marked[i]))
        return;
      marked = sources;
      editor.mark(here.map((problem) => markOf(bench, editor, problem)));
    },
  );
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
