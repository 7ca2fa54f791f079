import { h } from "../../base/ui/dom";
import { readPreferences, writePreferences } from "../../features/saved/preferences";

const themes = { "": "System", light: "Light", dark: "Dark" };

/** Shows "light" or "dark", or follows the system for anything else. */
function applyTheme(theme: string): void {
  document.body.dataset.theme = theme;
}

/** Shows the theme that was chosen for the site, also when another of its tabs changes it. */
export function followChosenTheme(): void {
  const apply = () => applyTheme(readPreferences().theme);
  apply();
  addEventListener("storage", apply);
}

export function themeMenu(): HTMLSelectElement {
  const choose = () => {
    applyTheme(menu.value);
    writePreferences({ theme: menu.value });
  };
  const menu = h(
    "select",
    { class: "field", onchange: choose },
    Object.entries(themes).map(([value, label]) =>
      h("option", { value, selected: value === document.body.dataset.theme }, label),
    ),
  );
  return menu;
}
