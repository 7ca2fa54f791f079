import { iconButton } from "../../base/ui/buttons";
import { fill, h } from "../../base/ui/dom";
import type { Lines } from "./lines";

export interface Finder {
  readonly element: HTMLElement;
  open(): void;
}

const mostMatches = 10_000;

/** Finds text in an output. The browser's own search cannot, when only the lines in view are in the page. */
export function finder(lines: () => Lines, found: (index: number) => void, closed: () => void): Finder {
  let current = -1;
  const tally = h("span", { class: "muted small", role: "status" });
  const field = h("input", {
    type: "text",
    class: "field grow",
    "aria-label": "Text to find",
    placeholder: "Find",
    spellcheck: "false",
    oninput: () => step(0),
    onkeydown: (event) => {
      if (event.key === "Enter") step(event.shiftKey ? -1 : 1);
      if (event.key === "Escape") close();
    },
  });
  const element = h(
    "div",
    { class: "toolbar", hidden: true },
    field,
    tally,
    iconButton("up", "Previous match", () => step(-1)),
    iconButton("down", "Next match", () => step(1)),
    iconButton("close", "Close the search", close),
  );

  function matchingLines(): number[] {
    const searched = lines();
    const pattern = new RegExp(field.value.replace(/[^\w\s]/g, "\\$&"), "gi");
    const matches: number[] = [];
    while (field.value && matches.length < mostMatches) {
      const match = pattern.exec(searched.text);
      if (!match) break;
      const index = searched.indexAt(match.index);
      matches.push(index);
      pattern.lastIndex = searched.start(index + 1);
    }
    return matches;
  }

  function step(by: number) {
    const matches = matchingLines();
    current = by === 0 || matches.length === 0 ? 0 : (current + by + matches.length) % matches.length;
    const index = matches[current];
    const total = matches.length === mostMatches ? `${mostMatches} or more` : matches.length;
    fill(tally, field.value && (index === undefined ? "No match" : `${current + 1} of ${total}`));
    if (index !== undefined) found(index);
  }

  function close() {
    element.hidden = true;
    closed();
  }

  return {
    element,
    open() {
      element.hidden = false;
      field.focus();
      field.select();
    },
  };
}
