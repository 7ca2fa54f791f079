import type { Origin, Origins, Place } from "../../engine/protocol";
import { sameWork } from "../../state/doc";
import { type State, shownFile } from "../../state/state";

/** The template that wrote a line of output, counted from 1. */
export function originOf(origins: Origins | undefined, path: string, line: number): Origin | undefined {
  return origins?.sites[origins.lines[path]?.[line - 1] ?? -1];
}

/** The lines, counted from 0, that a line of the config wrote to each file: by itself, or through what it calls. */
function writtenBy(origins: Origins, file: string | undefined, line: number): Map<string, number[]> {
  const here = (place: Place) => place.line === line && place.file === file;
  const reached = origins.sites.map((site) => here(site) || (site.chain ?? []).some(here));
  const written = new Map<string, number[]>();
  if (!reached.includes(true)) return written;
  for (const [path, sites] of Object.entries(origins.lines)) {
    const lines: number[] = [];
    sites.forEach((site, index) => {
      if (reached[site]) lines.push(index);
    });
    if (lines.length > 0) written.set(path, lines);
  }
  return written;
}

/** What the cursor's line wrote. Nothing is known while the text is ahead of the output, as its lines may have moved. */
export function writtenAtCursor({ good, doc, cursor, chosen }: State): Map<string, number[]> {
  const origins = good && sameWork(good.doc, doc) ? good.result.origins : undefined;
  return origins && cursor ? writtenBy(origins, shownFile({ doc, chosen }, "config")?.name, cursor.line) : new Map();
}
