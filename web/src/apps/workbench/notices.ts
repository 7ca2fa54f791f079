import { button, iconButton } from "../../base/ui/buttons";
import { fill, h } from "../../base/ui/dom";
import { icon } from "../../base/ui/icons";
import type { Bench } from "../../kit/bench";
import { dismiss, type Notice } from "../../state/state";

/** The banners above the editors. */
export function noticeList({ store, signal }: Bench): HTMLElement {
  const list = h("div", { role: "alert", "data-testid": "notices" });
  const draw = ({ key, tone, text, action }: Notice) =>
    h(
      "div",
      { class: `notice ${tone}` },
      icon(tone),
      h("p", { class: "grow" }, text),
      action && button(action.label, action.run),
      iconButton("close", "Dismiss", () => store.dispatch(dismiss(key))),
    );
  store.watch(
    signal,
    (state) => [state.notices],
    (notices) => fill(list, notices.map(draw)),
  );
  return list;
}
