import { closeBrackets, closeBracketsKeymap, insertBracket } from "@codemirror/autocomplete";
import { EditorState, type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

/** An apostrophe is most often in a comment, where it has no partner. */
const brackets = ["(", "[", "{", '"'];

/** A bracket replaces the selection, as any other key does. CodeMirror would wrap the selection in it. */
const replaceSelection = EditorView.inputHandler.of((view, _from, _to, text) => {
  if (view.state.selection.main.empty || view.compositionStarted || !brackets.includes(text)) return false;
  const userEvent = "input.type";
  view.dispatch(view.state.replaceSelection(""), { userEvent });
  view.dispatch(insertBracket(view.state, text) ?? view.state.update(view.state.replaceSelection(text), { userEvent }));
  return true;
});

/** Closes each bracket that is typed, and types over the closer. */
export const closingBrackets: Extension = Prec.high([
  EditorState.languageData.of(() => [{ closeBrackets: { brackets } }]),
  replaceSelection,
  closeBrackets(),
  keymap.of(closeBracketsKeymap),
]);
