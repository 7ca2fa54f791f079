// Puts an editor's questions to the engine.

import type { EditorState } from "@codemirror/state";
import type { Engine, Input } from "../../engine/client";
import type { Assistance } from "../../engine/protocol";
import { placeOf } from "../../kit/editor/positions";

export type Question = "complete" | "hover" | "signature" | "definition";

/** Gives nothing when a later question of the same kind comes first, or the engine cannot answer. */
export type Oracle = (question: Question, state: EditorState, offset: number) => Promise<Assistance | undefined>;

/** Sending a larger text again for every question would slow typing. */
const largestText = 2_000_000;

/** `input` gives the whole request for a text of this editor, or nothing when there is no help to give. */
export function oracle(
  engine: Engine,
  file: () => string,
  input: (text: string) => Omit<Input, "op"> | undefined,
): Oracle {
  const channels: Record<Question, object> = { complete: {}, hover: {}, signature: {}, definition: {} };
  return async (op, { doc }, offset) => {
    const request = doc.length <= largestText ? input(doc.toString()) : undefined;
    if (!request) return undefined;
    const cursor = { file: file(), ...placeOf(doc, offset) };
    // The render reports an engine that cannot run, and help is not worth a second message.
    const result = await engine.latest(channels[op], { ...request, op, cursor }).catch(() => undefined);
    return result?.assist;
  };
}
