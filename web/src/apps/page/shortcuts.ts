import { inputs } from "../../state/doc";
import { type Action, actions, runAction } from "./actions";
import type { Playground } from "./playground";

export function listenForShortcuts(playground: Playground): void {
  const { bench } = playground;

  function shortcut(event: KeyboardEvent): (() => unknown) | undefined {
    // Saving is automatic, and the browser's own dialog would save the page instead of the work.
    if ((event.ctrlKey || event.metaKey) && event.key === "s") return bench.currentDoc;
    if (!event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return undefined;
    // On a Mac, Option types characters, and some layouts need it for brackets. Those stay text.
    if (/^[[\]{}|@#~\\]$/.test(event.key)) return undefined;
    const input = inputs.slice(0, 3)[Number(event.code.replace("Digit", "")) - 1];
    if (input) return () => bench.showInput(input);
    if (event.code === "Digit4") return () => bench.element.querySelector<HTMLElement>(".viewer, .scroll")?.focus();
    const action = Object.values<Action>(actions).find(({ key }) => event.code === `Key${key}`);
    return action && (() => runAction(action, playground));
  }

  addEventListener("keydown", (event) => {
    const run = document.querySelector("dialog[open]") ? undefined : shortcut(event);
    if (!run) return;
    event.preventDefault();
    run();
  });
}
