import { fill, h, type Props } from "./dom";
import { type IconName, icon } from "./icons";

/** A button with words, and an icon before them if `props.icon` names one. */
export function button(label: string, onclick: () => void, props: Props & { icon?: IconName } = {}): HTMLButtonElement {
  const { icon: name, ...rest } = props;
  return h("button", { type: "button", class: "button", onclick, ...rest }, name && icon(name), h("span", {}, label));
}

/** A button that shows only an icon. The label is its name and its tooltip. */
export function iconButton(name: IconName, label: string, onclick: () => void, props: Props = {}): HTMLButtonElement {
  return h(
    "button",
    { type: "button", class: "button quiet square", "aria-label": label, title: label, onclick, ...props },
    icon(name),
  );
}

/** Copies text, and says for a moment whether the browser allowed it. */
export function copyButton(label: string, text: () => string): HTMLElement {
  const outcome = h("span", { class: "muted small", role: "status" });
  let timer: ReturnType<typeof setTimeout> | undefined;
  const control = iconButton("copy", label, async () => {
    try {
      await navigator.clipboard.writeText(text());
      fill(outcome, "Copied");
    } catch {
      fill(outcome, "The browser refused to copy");
    }
    clearTimeout(timer);
    timer = setTimeout(() => fill(outcome), 2500);
  });
  return h("span", { class: "row" }, outcome, control);
}
