import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  completionKeymap,
  currentCompletions,
  insertCompletionText,
  pickedCompletion,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type EditorState, type Extension, Prec, type Text } from "@codemirror/state";
import { type EditorView, type KeyBinding, keymap } from "@codemirror/view";
import { clip } from "../../base/ui/format";
import type { AssistOption as Option } from "../../engine/protocol";
import { offsetOf } from "../../kit/editor/positions";
import { documentationText, prose } from "./documentation";
import type { Oracle } from "./oracle";

/** What opens the list without being asked: a name being typed, a dot, a string's opening quote, a pipe or a key's colon. */
const trigger = /[\p{L}\p{N}_.]$|[([,\s]["`]$|[|:] $|\[$/u;

/** Values come before what can be called, and both before types and keywords. */
const boosts: Record<string, number> = { property: 3, variable: 3, namespace: 2, method: 2, function: 1, keyword: -1 };

export function completion(ask: Oracle): Extension {
  /** Where the text that the listed options replace begins. */
  let start = 0;
  /** The text in which the user last asked for the list, or moved in it. */
  let browsed: Text | undefined;

  const source = async (context: CompletionContext): Promise<CompletionResult | null> => {
    const { state, pos } = context;
    if (!context.explicit && !trigger.test(state.sliceDoc(Math.max(0, pos - 2), pos))) return null;
    const answer = await ask("complete", state, pos);
    if (!answer?.options) return null;
    start = offsetOf(state.doc, state.doc.lineAt(pos).number, answer.from);
    return {
      from: start,
      options: answer.options.map(completionOf),
      // A capital first letter asks for the Go spelling of fields, so the first letter is asked about again.
      validFor: (text, from) => from < pos && /^[\p{L}\p{N}_]+$/u.test(text),
    };
  };

  const enterAccepts = (state: EditorState) => browsed === state.doc || continuesWord(state, start);
  const browsing = ({ run, ...keys }: KeyBinding): KeyBinding => ({
    ...keys,
    run: (view) => {
      const before = browsed;
      browsed = keys.key === "Escape" ? undefined : view.state.doc;
      const handled = run?.(view) ?? false;
      if (!handled) browsed = before;
      return handled;
    },
  });
  return [
    autocompletion({
      override: [source],
      maxRenderedOptions: 60,
      defaultKeymap: false,
      tooltipClass: (state) => (enterAccepts(state) ? "" : "tentative"),
    }),
    Prec.highest(
      keymap.of([
        ...completionKeymap.filter(({ key }) => key !== "Enter").map(browsing),
        { key: "Enter", run: (view: EditorView) => enterAccepts(view.state) && acceptCompletion(view) },
        { key: "Tab", run: acceptCompletion },
      ]),
    ),
  ];
}

/** Whether the selected option is the rest of an unfinished word. Otherwise Enter is more likely meant to end the line. */
function continuesWord(state: EditorState, start: number): boolean {
  const typed = state.sliceDoc(start, state.selection.main.head);
  if (typed === "") return state.sliceDoc(Math.max(0, start - 1), start) === ".";
  const isWhole = currentCompletions(state).some(({ label }) => label === typed);
  return !isWhole && Boolean(selectedCompletion(state)?.label.toLowerCase().startsWith(typed.toLowerCase()));
}

function completionOf({ label, kind, detail, insert, back = 0, doc }: Option): Completion {
  return {
    label,
    type: kind,
    detail: detail && clip(detail, 60),
    boost: boosts[kind] ?? 0,
    info: doc && (() => documentationText(doc).then((text) => (text ? prose(text) : null))),
    apply: (view, picked, from, to) =>
      view.dispatch({
        ...insertCompletionText(view.state, insert ?? label, from - back, to),
        annotations: pickedCompletion.of(picked),
      }),
  };
}
