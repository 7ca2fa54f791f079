import type { Doc } from "../../state/doc";
import { joined } from "../../state/files";

/** What a preset without a block shows before it runs: its resources, or the part of its config at a dotted path. */
export function facadeOf(doc: Doc, path = ""): string {
  if (path === "resources") return joined(doc.resources);
  let lines = joined(doc.config).split("\n");
  // After the first step, the lines begin with the key that was stepped into.
  let inside = 0;
  const indent = (line: string) => line.search(/[^ ]/);
  for (const key of path.split(".")) {
    const level = indent(lines.find((line, index) => index >= inside && /^ *[^ #]/.test(line)) ?? "");
    const from = lines.findIndex((line) => indent(line) === level && line.startsWith(`${key}:`, level));
    // A bare spec has no "spec" to step into.
    if (from < 0) continue;
    const to = lines.findIndex((line, index) => index > from && indent(line) >= 0 && indent(line) <= level);
    lines = lines.slice(from, to < 0 ? undefined : to).map((line) => line.slice(level));
    inside = 1;
  }
  return lines.join("\n").trimEnd();
}
