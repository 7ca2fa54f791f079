import { closeBrackets, closeBracketsKeymap, insertBracket } from "@codemirror/autocomplete";
import { EditorState, type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

/** An apostrophe is most often in a comment, where it has no partner. */
const brackets = ["(", "[", "{", '"'];

const closers: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

/** Whether a closer further on in the line has no opener, so that it waits for this one. */
function isAwaited({ doc, selection }: EditorState, opener: string): boolean {
  const closer = closers[opener];
  if (!closer) return false;
  const { from, to } = selection.main;
  const [first, last] = [doc.lineAt(from), doc.lineAt(to)];
  const count = (text: string, character: string) => text.split(character).length - 1;
  const surplus = (text: string) => count(text, closer) - count(text, opener);
  const after = surplus(doc.sliceString(to, last.to));
  return after > 0 && after + surplus(doc.sliceString(first.from, from)) > 0;
}

/** A bracket replaces the selection, as any other key does, where CodeMirror would wrap it. It gets no second closer. */
const typeBracket = EditorView.inputHandler.of((view, _from, _to, text) => {
  if (view.compositionStarted || !brackets.includes(text)) return false;
  const awaited = isAwaited(view.state, text);
  if (view.state.selection.main.empty && !awaited) return false;
  const userEvent = "input.type";
  view.dispatch(view.state.replaceSelection(""), { userEvent });
  const closed = awaited ? null : insertBracket(view.state, text);
  view.dispatch(closed ?? view.state.update(view.state.replaceSelection(text), { userEvent }));
  return true;
});

/** Closes each bracket that is typed, and types over the closer. */
export const closingBrackets: Extension = Prec.high([
  EditorState.languageData.of(() => [{ closeBrackets: { brackets } }]),
  typeBracket,
  closeBrackets(),
  keymap.of(closeBracketsKeymap),
]);
