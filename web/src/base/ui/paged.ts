import { button } from "./buttons";
import { type Child, h } from "./dom";

/** Draws the first items of a list and a button for the next ones, so that a whole cluster costs no more than a page. */
export function paged<Item>(items: readonly Item[], draw: (item: Item, index: number) => Child, size = 100): Child {
  function page(from: number): Child {
    const to = from + size;
    const rest = items.length - to;
    const more = h(
      "div",
      { class: "more" },
      button(`Show ${Math.min(size, rest)} more of ${rest.toLocaleString("en")}`, () => {
        const next = [...h("div", {}, page(to)).children];
        more.replaceWith(...next);
        next[0]?.querySelector<HTMLElement>("summary, button")?.focus();
      }),
    );
    return [items.slice(from, to).map((item, index) => draw(item, from + index)), rest > 0 && more];
  }
  return page(0);
}
