import type { Kind, Result } from "../../engine/protocol";
import { mainFile } from "../../state/doc";
import type { State } from "../../state/state";

/** The tabs that show rendered files. */
export type FileTab = typeof mainFile | "maps" | "files" | "certs";

const tabs: Record<Kind, FileTab> = {
  config: mainFile,
  map: "maps",
  file: "files",
  secret: "files",
  "crt-list": "certs",
  certificate: "certs",
};

/** An output that was rendered ahead of time has no list of kinds, and is sorted by the default folders. */
function guess(path: string): FileTab {
  if (path === mainFile) return mainFile;
  if (path.startsWith("maps/")) return "maps";
  return /^(ssl|certs)\//.test(path) ? "certs" : "files";
}

export function tabOf(result: Result | undefined, path: string): FileTab {
  const kind = result?.outputs?.find((output) => output.path === path)?.kind;
  return kind ? tabs[kind] : guess(path);
}

export function pathsIn(result: Result | undefined, tab: FileTab): string[] {
  if (result?.outputs) return result.outputs.filter(({ kind }) => tabs[kind] === tab).map(({ path }) => path);
  return Object.keys(result?.files ?? {}).filter((path) => guess(path) === tab);
}

/** The file that a tab shows: the selected one if it is there, or its first. */
export function shownPath(state: State, tab: FileTab): string {
  const paths = pathsIn(state.good?.result, tab);
  return paths.find((path) => path === state.selected?.path) ?? paths[0] ?? mainFile;
}
