import { iconButton } from "../../base/ui/buttons";
import { fill, h } from "../../base/ui/dom";
import type { Lines } from "./lines";

export interface Finder {
  readonly element: HTMLElement;
  open(): void;
  /** Counts the matches again, after the text has changed. */
  recount(): void;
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
    iconButton("up", "Previous match", () => step(-1), { "data-repeats": true }),
    iconButton("down", "Next match", () => step(1), { "data-repeats": true }),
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
    const from = current < 0 && by < 0 ? 0 : current;
    current = by === 0 || matches.length === 0 ? 0 : (from + by + matches.length) % matches.length;
    const index = matches[current];
    drawTally(matches);
    if (index !== undefined) found(index);
  }

  function drawTally({ length }: readonly number[]) {
    const total = length === mostMatches ? `${mostMatches} or more` : length;
    const position = current < 0 ? `${total} ${length === 1 ? "match" : "matches"}` : `${current + 1} of ${total}`;
    fill(tally, field.value && (length === 0 ? "No match" : position));
  }

  function recount() {
    current = -1;
    if (!element.hidden) drawTally(matchingLines());
  }

  function close() {
    element.hidden = true;
    closed();
  }

  return {
    element,
    recount,
    open() {
      element.hidden = false;
      drawTally(matchingLines());
      field.focus();
      field.select();
    },
  };
}
