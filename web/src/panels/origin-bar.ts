// The line under a rendered file, which ties it to the templates in both directions.

import type { Origin } from "../engine/protocol";
import { type Child, h } from "../ui/dom";
import { count } from "../ui/format";
import type { Bench } from "../workbench/bench";
import { chainLinks, placeLink } from "../workbench/links";

const hint = () => h("span", { class: "muted" }, "Click a line to see the template that wrote it.");

/** Says where an output line came from. `known` is false while the engine is still being asked. */
export function originLine(bench: Bench, line: number, origin: Origin | undefined, known: boolean): Child {
  if (!line) return hint();
  if (!origin)
    return h(
      "span",
      { class: "muted" },
      known ? `No template is known for line ${line}.` : "Looking for the template…",
    );
  return [
    h("span", {}, `Line ${line} was written by `, placeLink(bench, { ...origin, column: undefined })),
    chainLinks(bench, origin.chain),
  ];
}

/** Says what a line of the config wrote, with a way to each file. */
export function writtenLine(bench: Bench, line: number, shown: string, written: Map<string, number[]>): Child {
  if (written.size === 0) return hint();
  const parts = [...written].slice(0, 5).map(([path, lines], index) => {
    const first = (lines[0] ?? 0) + 1;
    const onclick = () => bench.showOutput({ path, from: first, to: first });
    const name = path === shown ? "this file" : h("button", { type: "button", class: "link mono", onclick }, path);
    return [index > 0 && ", ", `${count(lines.length, "line")} of `, name];
  });
  return h("span", {}, `Config line ${line} wrote `, parts, written.size > 5 && ", and more");
}
