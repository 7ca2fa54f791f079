import type { Doc } from "../state/doc";

/** What a preset without a block shows before it runs: its resources, or the part of its config at a dotted path. */
export function facadeOf(doc: Doc, path = ""): string {
  if (path === "resources") return doc.resources;
  let lines = doc.config.split("\n");
  const indent = (line: string) => line.search(/[^ ]/);
  for (const key of path.split(".")) {
    const from = lines.findIndex((line) => line.trimStart().startsWith(`${key}:`));
    // A bare spec has no "spec" to step into.
    if (from < 0) continue;
    const depth = indent(lines[from] ?? "");
    const to = lines.findIndex((line, index) => index > from && indent(line) >= 0 && indent(line) <= depth);
    lines = lines.slice(from, to < 0 ? undefined : to).map((line) => line.slice(depth));
  }
  return lines.join("\n").trimEnd();
}
