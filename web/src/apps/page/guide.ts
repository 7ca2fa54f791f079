import { iconButton } from "../../base/ui/buttons";
import { fill, h } from "../../base/ui/dom";
import type { Playground } from "./playground";

/** The strip that says what the open example shows, and what to try in it. */
export function guide({ bench, current }: Playground): HTMLElement {
  const strip = h("div", { class: "notice guide", "data-testid": "guide" });
  const close = () => {
    strip.hidden = true;
  };
  current.watch(
    bench.signal,
    (state) => [state.work.example],
    (example) => {
      strip.hidden = !example?.try;
      fill(
        strip,
        h(
          "div",
          { class: "grow" },
          h("p", { class: "summary muted" }, example?.summary),
          h("p", {}, h("strong", {}, "Try: "), example?.try),
        ),
        iconButton("close", "Hide this hint", close),
      );
    },
  );
  return strip;
}
