import type { Badge } from "../base/ui/tabs";
import type { Want } from "../engine/protocol";
import type { Mode } from "../state/mode";
import type { State } from "../state/state";
import type { Bench } from "./bench";

/** Fills `host`, a column, and keeps it current until `signal` ends, which is when another tab is opened. */
export type Mount = (host: HTMLElement, bench: Bench, signal: AbortSignal) => void;

/** An output tab. All but `load` is in the first download, and is asked at every change: keep it small and quick. */
export interface Panel {
  /** Stored in drafts and links, so it never changes. */
  id: string;
  label: string;
  modes: readonly Mode[];
  /** False when there is nothing to show, and the tab stays out of the way. Always shown by default. */
  shown?(state: State): boolean;
  badge?(state: State): Badge | undefined;
  /** The details that a render must include while this tab is open. */
  want?: Want;
  /** Set by a panel that asks the engine itself, so that a failed render does not mark it as stale. */
  independent?: boolean;
  load(): Mount | Promise<Mount>;
}
