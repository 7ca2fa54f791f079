import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
  pickedCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { clip } from "../../base/ui/format";
import type { AssistOption as Option } from "../../engine/protocol";
import { offsetOf } from "../../kit/editor/positions";
import { documentationText, prose } from "./documentation";
import type { Oracle } from "./oracle";

/** What opens the list without being asked: a name being typed, a dot, a string's opening quote or a pipe. */
const trigger = /[\p{L}\p{N}_.]$|[([,\s]["`]$|\|\s$|\[$/u;

/** Values come before what can be called, and both before types and keywords. */
const boosts: Record<string, number> = { property: 3, variable: 3, namespace: 2, method: 2, function: 1, keyword: -1 };

export function completion(ask: Oracle): Extension {
  const source = async (context: CompletionContext): Promise<CompletionResult | null> => {
    const { state, pos } = context;
    if (!context.explicit && !trigger.test(state.sliceDoc(Math.max(0, pos - 2), pos))) return null;
    const answer = await ask("complete", state, pos);
    if (!answer?.options) return null;
    return {
      from: offsetOf(state.doc, state.doc.lineAt(pos).number, answer.from),
      options: answer.options.map(completionOf),
      // A capital first letter asks for the Go spelling of fields, so the first letter is asked about again.
      validFor: (text, from) => from < pos && /^[\p{L}\p{N}_]+$/u.test(text),
    };
  };
  return [
    autocompletion({ override: [source], maxRenderedOptions: 60 }),
    Prec.high(keymap.of([{ key: "Tab", run: acceptCompletion }])),
  ];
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
