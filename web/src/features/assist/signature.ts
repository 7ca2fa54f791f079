// Shows the parameters of the call that is being typed, from its opening parenthesis until the cursor leaves it.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, keymap, showTooltip, type Tooltip, type ViewUpdate } from "@codemirror/view";
import { h } from "../../base/ui/dom";
import type { AssistSignature as Signature } from "../../engine/protocol";
import { prose } from "./documentation";
import type { Oracle } from "./oracle";

const show = StateEffect.define<Tooltip | null>();

const shown = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, change) {
    for (const effect of change.effects) if (effect.is(show)) return effect.value;
    return tooltip && change.docChanged ? { ...tooltip, pos: change.changes.mapPos(tooltip.pos) } : tooltip;
  },
  provide: (field) => showTooltip.from(field),
});

export function signatureHelp(ask: Oracle): Extension {
  const refresh = async (view: EditorView): Promise<void> => {
    const { state } = view;
    const pos = state.selection.main.head;
    const answer = await ask("signature", state, pos);
    if (!answer) return;
    // The user typed on while the engine answered.
    if (view.state.doc !== state.doc || view.state.selection.main.head !== pos) return refresh(view);
    const { signature } = answer;
    const tooltip = signature && view.hasFocus ? { pos, above: true, create: () => ({ dom: draw(signature) }) } : null;
    view.dispatch({ effects: show.of(tooltip) });
  };
  const hide = (view: EditorView) => {
    if (view.state.field(shown)) view.dispatch({ effects: show.of(null) });
    return false;
  };
  return [
    shown,
    EditorView.updateListener.of((update) => {
      if (update.state.field(shown) ? update.docChanged || update.selectionSet : typedIntoCall(update)) {
        void refresh(update.view);
      }
    }),
    EditorView.domEventObservers({ blur: (_, view) => void setTimeout(() => hide(view)) }),
    keymap.of([
      { key: "Escape", run: hide },
      {
        key: "Mod-Shift-Space",
        run: (view) => {
          void refresh(view);
          return true;
        },
      },
    ]),
  ];
}

function typedIntoCall({ transactions, state }: ViewUpdate): boolean {
  const { head } = state.selection.main;
  return transactions.some((each) => each.isUserEvent("input.type")) && /[(,]/.test(state.sliceDoc(head - 1, head));
}

function draw({ name, params, results, active, doc }: Signature): HTMLElement {
  const list = params.map((param, index) => [index > 0 && ", ", index === active ? h("b", {}, param) : param]);
  const code = h("code", { class: "assist-code" }, name, "(", list, ")", results && ` ${results}`);
  return h("div", { class: "assist-signature", role: "status" }, code, doc && prose(doc));
}
