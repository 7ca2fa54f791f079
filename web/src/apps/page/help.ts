import { openDialog } from "../../base/ui/dialog";
import { h } from "../../base/ui/dom";
import { type Action, actions } from "./actions";

const mod = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";

const keys: [keys: string, does: string][] = [
  ["Alt+1", "Go to the config"],
  ["Alt+2", "Go to the resources"],
  ["Alt+3", "Go to the scenario"],
  ["Alt+4", "Go to the output"],
  ["↑ ↓ Enter", "In the output: pick a line, and go to its template"],
  ["F8", "Go to the next problem in an editor"],
  ["Ctrl+Space", "Complete a name, key or path"],
  ["F12", `Go to the definition (or ${mod}+click)`],
  [`${mod}+K ${mod}+I`, "Describe the name at the cursor"],
  [`${mod}+F`, "Find, in an editor or the output"],
  [`${mod}+/`, "Comment lines out, or back in"],
  [`${mod}+Enter`, "Run again after a stop"],
  ["Esc Tab", "Leave an editor, where Tab alone indents"],
  ...Object.values<Action>(actions).flatMap(({ key, hint }): [string, string][] => (key ? [[`Alt+${key}`, hint]] : [])),
];

export function showHelp(): void {
  const row = ([pressed, does]: [string, string]) => [
    h(
      "dt",
      { class: "row" },
      pressed.split(" ").map((key) => h("kbd", {}, key)),
    ),
    h("dd", {}, does),
  ];
  openDialog(
    document.body,
    "Help",
    "narrow",
    h(
      "p",
      {},
      "haplab renders a HAPTIC config against the Kubernetes objects you give it. It all runs in this browser: ",
      "nothing that you type or open is sent anywhere.",
    ),
    h(
      "p",
      {},
      "If an object is missing from the output, the Resources tab says why. Click an output line to see the template that wrote it.",
    ),
    h(
      "p",
      {},
      h("a", { href: "docs/index.html", target: "_blank" }, "The manual"),
      " has the rest. ",
      h("a", { href: "notices.txt", target: "_blank" }, "The notices"),
      " name the works of others that haplab holds.",
    ),
    h(
      "section",
      { tabindex: 0, "aria-label": "Keyboard" },
      h("h3", { class: "section-title" }, "Keyboard"),
      h("dl", { class: "facts keys" }, keys.map(row)),
    ),
  );
}
