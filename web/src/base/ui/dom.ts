// Elements are built here and never from markup, so a user's text always stays text.

export type Child = Node | string | number | false | null | undefined | readonly Child[];

type Listeners = {
  [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => void;
};

/** Attributes by their HTML name, and listeners as `onclick`. False and undefined leave an attribute out. */
export type Props = Listeners & { [attribute: string]: unknown };

/** Whether an event is a later part of a double click. By then, what is under the pointer has acted, or is something else. */
export const isRepeat = (event: MouseEvent) => event.detail > 1;

function ignoreRepeat(event: Event): void {
  if (!isRepeat(event as MouseEvent)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** A double click on a button counts once, unless the button has `data-repeats`. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  props: Props = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (tag === "button" && !props["data-repeats"]) element.addEventListener("click", ignoreRepeat);
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  append(element, children);
  return element;
}

function append(parent: Element, child: Child): void {
  if (child === false || child == null) return;
  if (child instanceof Node) parent.append(child);
  else if (typeof child === "object") for (const each of child) append(parent, each);
  else parent.append(String(child));
}

/**
 * Replaces what an element holds. If the focus was inside, it moves to the new element with the same
 * `data-key`, so that a redraw does not throw a keyboard user back to the top of the page.
 */
export function fill(parent: Element, ...children: Child[]): void {
  const focused = (parent.getRootNode() as Document | ShadowRoot).activeElement;
  const key = focused && parent.contains(focused) ? focused.getAttribute("data-key") : null;
  parent.replaceChildren();
  append(parent, children);
  if (key !== null) {
    parent.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  }
}

let lastId = 0;

/** An id that no other element has, however many playgrounds share the page. */
export function uniqueId(): string {
  return `haplab-${++lastId}`;
}
