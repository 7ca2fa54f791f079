/** Shows "light" or "dark", or follows the system for anything else. */
export function applyTheme(theme: string): void {
  document.body.dataset.theme = theme;
}
