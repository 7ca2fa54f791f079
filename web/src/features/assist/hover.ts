import type { Extension } from "@codemirror/state";
import { activateHover, closeHoverTooltips, hoverTooltip, keymap } from "@codemirror/view";
import { h } from "../../base/ui/dom";
import { rangeOf } from "../../kit/editor/positions";
import { documentationText, prose } from "./documentation";
import type { Oracle } from "./oracle";

export function hover(ask: Oracle): Extension {
  const tooltip = hoverTooltip(
    async ({ state }, pos) => {
      const found = (await ask("hover", state, pos))?.hover;
      if (!found) return null;
      const text = await documentationText(found.doc);
      const { from, to } = rangeOf(state.doc, found.place);
      const dom = h(
        "div",
        { class: "assist-hover" },
        h("code", { class: "assist-code" }, found.code),
        text && prose(text),
      );
      return { pos: from, end: to, above: true, create: () => ({ dom }) };
    },
    { hideOnChange: true },
  );
  return [
    tooltip,
    keymap.of([
      {
        key: "Mod-k Mod-i",
        run: (view) => {
          activateHover(view, view.state.selection.main.head, 1, { tooltip, until: (change) => !!change.selection });
          return true;
        },
      },
      {
        key: "Escape",
        run: (view) => {
          view.dispatch({ effects: closeHoverTooltips });
          return false;
        },
      },
    ]),
  ];
}
