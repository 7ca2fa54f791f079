import { fill, h } from "./dom";

export interface Badge {
  text: string;
  tone?: "error" | "warning" | "ok";
  /** What the badge means, for those who cannot see its colour. */
  title?: string;
}

export interface Tab {
  id: string;
  label: string;
  badge?: Badge | undefined;
}

export interface TabList {
  readonly element: HTMLElement;
  draw(tabs: readonly Tab[], selected: string): void;
}

/** A row of tabs that is one stop for the Tab key; the arrow keys, Home and End move within it. */
export function tabList(label: string, select: (id: string) => void): TabList {
  let shown: readonly Tab[] = [];
  let drawn = "";
  const element = h("div", { class: "tabs", role: "tablist", "aria-label": label });

  /** scrollIntoView would also move the page that an embed is in. */
  function showSelected() {
    const tab = element.querySelector<HTMLElement>('[aria-selected="true"]');
    if (tab) element.scrollLeft = tab.offsetLeft - (element.clientWidth - tab.offsetWidth) / 2;
  }
  new ResizeObserver(showSelected).observe(element);

  function move(event: KeyboardEvent, from: number) {
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: -1 }[event.key];
    const target = to === undefined ? undefined : shown.at(to % shown.length);
    if (!target) return;
    event.preventDefault();
    select(target.id);
    element.querySelector<HTMLElement>('[aria-selected="true"]')?.focus();
  }

  function draw(tabs: readonly Tab[], selected: string) {
    const signature = JSON.stringify([tabs, selected]);
    if (signature === drawn) return;
    drawn = signature;
    shown = tabs;
    fill(
      element,
      tabs.map(({ id, label, badge }, index) =>
        h(
          "button",
          {
            type: "button",
            role: "tab",
            class: "tab",
            "data-key": id,
            "aria-selected": String(id === selected),
            tabindex: id === selected ? 0 : -1,
            onclick: () => select(id),
            onkeydown: (event) => move(event, index),
          },
          label,
          badge && [" ", h("span", { class: `badge ${badge.tone ?? ""}`, title: badge.title }, badge.text)],
        ),
      ),
    );
    requestAnimationFrame(showSelected);
  }

  return { element, draw };
}
