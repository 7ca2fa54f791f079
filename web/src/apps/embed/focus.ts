// Draws the reader's eye to the lines that an embed's author named.

import type { Bench } from "../../kit/bench";
import { type Input, mainFile, type SourceFile } from "../../state/doc";
import { filesOf } from "../../state/files";
import { type Files, type OutputRange, select, shownFile } from "../../state/state";

/** The number of the first line that holds a text, or 0. */
function lineWith(text: string, sought: string): number {
  const at = text.indexOf(sought);
  return at < 0 ? 0 : text.slice(0, at).split("\n").length;
}

export function focusInput(bench: Bench, input: Input, sought: string | undefined, takeFocus: boolean): void {
  const holds = ({ text }: SourceFile) => sought && text.includes(sought);
  const file = [shownFile(bench.store.state, input) ?? [], filesOf(bench.store.state.doc, input)].flat().find(holds);
  if (file && sought) bench.reveal({ file: file.name, line: lineWith(file.text, sought) }, false);
  if (takeFocus) bench.editors[input].view.focus();
}

/** `lines` is 7, 7-9, host.map or host.map:2-3. */
function rangeOf(files: Files, lines: string, sought: string): OutputRange | undefined {
  const paths = [mainFile, ...Object.keys(files)];
  if (sought) {
    const path = paths.find((each) => files[each]?.includes(sought));
    const line = lineWith(files[path ?? ""] ?? "", sought);
    return path === undefined ? undefined : { path, from: line, to: line };
  }
  const [, name, from = "0", to = from] = /^(.*?):?(?:(?<=^|:)(\d+)(?:-(\d+))?)?$/.exec(lines) ?? [];
  const path = name ? paths.find((each) => each === name || each.endsWith(`/${name}`)) : mainFile;
  if (path === undefined || Number(from) >= (files[path] ?? "").split("\n").length) return undefined;
  return { path, from: Number(from), to: Number(to) };
}

/** Marks lines of the first output that the engine gives. */
export function focusOutput(bench: Bench, lines = "", sought = ""): void {
  if (!lines && !sought) return;
  const { store } = bench;
  const done = new AbortController();
  store.watch(
    AbortSignal.any([bench.signal, done.signal]),
    (state) => [state.answer?.result.files],
    (files) => {
      if (!files) return;
      done.abort();
      const range = rangeOf(files, lines, sought);
      // Line numbers alone belong to whichever tab the embed opens with.
      if (range && /^[\d-]+$/.test(lines) && store.state.doc.tab !== mainFile) {
        store.dispatch(select(range));
      } else if (range) bench.showOutput(range);
    },
  );
}
