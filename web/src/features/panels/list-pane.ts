import { type Child, fill, h } from "../../base/ui/dom";

/** Lays out a panel as a toolbar over a body that scrolls, and returns the body. */
export function listPane(host: HTMLElement, label: string, lead: Child, ...tools: Child[]): HTMLElement {
  const body = h("div", { class: "scroll", role: "group", "aria-label": label, tabindex: 0, "data-testid": "panel" });
  const words = typeof lead === "string" ? h("span", { class: "muted small ellipsis" }, lead) : lead;
  fill(
    host,
    h("div", { class: "toolbar" }, h("div", { class: "row grow" }, words), h("div", { class: "tools" }, tools)),
    body,
  );
  return body;
}
