import { docOf, type Example } from "../../kit/examples";
import type { Doc } from "../../state/doc";
import type { Notice } from "../../state/state";
import { type Draft, loadDraft, type TextKeys } from "./drafts";

/** A document to open, and where it came from. */
export interface Work {
  doc: Doc;
  /** Names its draft. */
  title: string;
  example?: Example;
  /** The query and fragment that open it again. */
  address?: string;
  /** It is the project of `haplab serve --watch`, and follows its files. */
  followed?: boolean;
  /** The draft that it was read from. It is written to again only if `owned`; otherwise the first edit makes a copy. */
  draft?: { id: string; owned: boolean; keys: TextKeys };
  /** What to tell the user once it is open. */
  notices?: Notice[];
}

export function exampleWork(example: Example): Work {
  return { doc: docOf(example), title: example.title, example };
}

export async function draftWork(draft: Draft, owned: boolean): Promise<Work> {
  const { doc, keys, lost } = await loadDraft(draft);
  const text = `The browser no longer has this draft's ${lost.join(" and ")}. The rest is restored.`;
  return {
    doc,
    title: draft.title,
    draft: { id: draft.id, keys, owned: owned && lost.length === 0 },
    notices: lost.length > 0 ? [{ key: "draft", tone: "warning", text }] : [],
  };
}
