import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, foldGutter, foldKeymap, indentUnit } from "@codemirror/language";
import { lintGutter, nextDiagnostic, previousDiagnostic } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  dropCursor,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { h } from "../../base/ui/dom";
import { icon } from "../../base/ui/icons";
import "./adopted-styles";

const untilNextKey = 24 * 60 * 60 * 1000;

// Tab indents only once the user has clicked or pressed another key in the editor, so tabbing through the page passes
// through it. After that, Escape and then Tab leaves.
const noTabTrap = EditorView.domEventObservers({
  focus: (_, view) => view.setTabFocusMode(untilNextKey),
  click: (_, view) => view.setTabFocusMode(false),
});

/** What every editor has, whatever its language. */
export const setup: Extension = [
  lintGutter(),
  lineNumbers(),
  foldGutter({ markerDOM: (open) => h("span", { class: open ? "fold open" : "fold" }, icon("chevron")) }),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  // A non-breaking space looks like indentation and is none.
  highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
  highlightSelectionMatches({ minSelectionLength: 3 }),
  history(),
  drawSelection(),
  dropCursor(),
  bracketMatching(),
  search({ top: true }),
  indentUnit.of("  "),
  EditorState.tabSize.of(4),
  EditorState.allowMultipleSelections.of(true),
  noTabTrap,
  keymap.of([
    ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
    ...historyKeymap,
    ...searchKeymap,
    ...foldKeymap,
    { key: "F8", run: nextDiagnostic, shift: previousDiagnostic },
    indentWithTab,
  ]),
];
