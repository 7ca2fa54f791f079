import type { Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { Place } from "../../engine/protocol";
import type { Oracle } from "./oracle";

/** F12, or a click with Ctrl or Cmd, goes to where a name is declared. */
export function goToDefinition(ask: Oracle, reveal: (place: Place) => void): Extension {
  const go = ({ state }: EditorView, pos: number) => {
    void ask("definition", state, pos).then((answer) => answer?.definition && reveal(answer.definition));
    return true;
  };
  return [
    keymap.of([{ key: "F12", run: (view) => go(view, view.state.selection.main.head) }]),
    EditorView.clickAddsSelectionRange.of((event) => event.altKey),
    EditorView.domEventHandlers({
      click(event, view) {
        const pos = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
        return pos !== null && go(view, pos);
      },
    }),
  ];
}
