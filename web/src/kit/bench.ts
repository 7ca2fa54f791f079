import type { Answer, Engine, Input as EngineInput } from "../engine/client";
import type { Fix, Op, Place } from "../engine/protocol";
import type { Doc, Input } from "../state/doc";
import type { OutputRange, State } from "../state/state";
import type { Store } from "../state/store";
import type { Editor } from "./editor/editor";

/** One playground, as its panels, dialogs and editor extensions see it. A page may hold several. */
export interface Bench {
  readonly store: Store<State>;
  readonly engine: Engine;
  readonly element: HTMLElement;
  readonly editors: Readonly<Record<Input, Editor>>;
  /** Ends when the workbench is taken down. */
  readonly signal: AbortSignal;

  /** The document, with the keys that a large editor has not reported yet. */
  currentDoc(): Doc;
  /**
   * Asks the engine about a document, the current one by default. A slow answer shows progress and can be stopped.
   * Gives undefined if a later question on the same channel came first, or if the engine failed, which is then said.
   */
  ask<O extends Op>(
    channel: string,
    question: Partial<EngineInput> & { op: O },
    doc?: Doc,
  ): Promise<Answer<O> | undefined>;
  /** Ends whatever the engine is doing, and renders nothing more until the next edit. */
  stop(): void;
  /** Brings a place's file to the front with the cursor there. It takes the focus unless told not to. */
  reveal(place: Place, focus?: boolean): void;
  /** Brings an editor to the front as it is, and gives it the focus. */
  showInput(input: Input): void;
  /** Opens the tab of a rendered file, and marks lines of it. */
  showOutput(range: OutputRange): void;
  /** Applies a fix that was worked out for `doc`, as one step to undo. It is refused if that text has changed since. */
  applyFix(fix: Fix, doc: Doc): void;
}
