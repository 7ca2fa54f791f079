// Saves the document as it changes. A draft has one writer at a time, so no work overwrites other work.

import { claim } from "../../features/saved/claims";
import { listDrafts, newId, readDraft, releaseTexts, type TextKeys, writeRecord } from "../../features/saved/drafts";
import { textsToKeepApart, writeText } from "../../features/saved/large-texts";
import { pageAddress, writeSession } from "../../features/saved/session";
import type { Work } from "../../features/saved/work";
import { type Doc, sameValue } from "../../state/doc";
import { Store } from "../../state/store";

export interface Saving {
  /** `untouched` is work as it was opened, which can be opened again and needs no draft. */
  readonly phase: "untouched" | "saving" | "saved" | "full" | "blocked";
  /** The draft that holds the work. */
  readonly draft?: string | undefined;
  readonly title: string;
}

/** Copying a large text to the disk takes time from typing, so it waits for a pause. */
const largePauseMs = 700;

/** A title that tells a new draft from those that exist. */
function freeTitle(title: string): string {
  const taken = new Set(listDrafts().map((draft) => draft.title));
  const stem = title.replace(/ \(\d+\)$/, "");
  let free = title;
  for (let n = 2; taken.has(free); n++) free = `${stem} (${n})`;
  return free;
}

/** The saving of one piece of work, from when it is opened until another is. A record is always whole when it is written. */
export class Autosave {
  readonly status: Store<Saving>;
  /** The draft that this tab writes. */
  #id: string | undefined;
  #doc: Doc;
  /** The texts that are known to be stored apart. */
  #keys: TextKeys;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #writing = Promise.resolve();
  #open = new AbortController();
  readonly #address = pageAddress();

  constructor({ doc, title, draft }: Work) {
    this.#doc = doc;
    this.#keys = draft?.keys ?? new Map();
    this.status = new Store<Saving>({ phase: draft ? "saved" : "untouched", draft: draft?.id, title });
    if (draft?.owned) this.#own(draft.id);
    writeSession({ draft: draft?.id });
  }

  /** Saves a document that differs from the last, or any with `always`. Looking at another tab starts no draft. */
  save(doc: Doc, always = false): void {
    const changed = !sameValue(this.#id === undefined ? { ...doc, tab: this.#doc.tab } : doc, this.#doc);
    this.#doc = doc;
    if (!changed && !always) return;
    clearTimeout(this.#timer);
    if (this.#unstored().length === 0) {
      this.#write();
      return;
    }
    this.#timer = setTimeout(() => this.#storeTexts(), this.#id === undefined ? 0 : largePauseMs);
    this.#report({ phase: "saving" });
  }

  /** Renaming copies nothing, unless another tab writes the draft. */
  rename(title: string, unclaimed: boolean): void {
    const { draft } = this.status.state;
    if (unclaimed && draft !== undefined && this.#id === undefined) this.#own(draft);
    this.#report({ title });
    this.save(this.#doc, true);
  }

  /** Saves now, since the page may be about to go: with the large texts in the record itself, if they fit there. */
  flush(): void {
    if (this.status.state.phase !== "saving") return;
    this.#write("saving");
    this.#storeTexts();
  }

  /** Saves the work again if the draft that held it is gone, or is now another tab's. Says whether it was gone. */
  rescue(changedElsewhere: boolean): boolean {
    const { draft, phase } = this.status.state;
    if (draft === undefined || phase === "blocked") return false;
    const gone = readDraft(draft) === undefined;
    if (!gone && !changedElsewhere) return false;
    this.#keys = new Map();
    // Work that this tab only looked at is still in the hands of its writer.
    if (!gone && this.#id === undefined) return false;
    this.#id = undefined;
    this.#report({ draft: undefined });
    this.save(this.#doc, true);
    return gone;
  }

  /** Lets the next page in this tab go on writing the draft, or takes that back. */
  release(released: boolean): void {
    writeSession({
      draft: this.status.state.draft,
      released: released && this.#id !== undefined,
      address: this.#address,
    });
  }

  /** Gives the draft up, once what is pending is written. */
  close(): void {
    this.flush();
    this.#open.abort();
  }

  #own(id: string): string {
    this.#id = id;
    if (!this.#open.signal.aborted) claim(id, this.#open.signal);
    return id;
  }

  #unstored(): string[] {
    return textsToKeepApart(this.#doc, this.#keys).filter((text) => !this.#keys.has(text));
  }

  #storeTexts(): void {
    clearTimeout(this.#timer);
    this.#writing = this.#writing
      .then(async () => {
        for (const text of this.#unstored()) {
          const key = newId();
          await writeText(key, text);
          this.#keys = new Map([...this.#keys, [text, key]]);
        }
        // Otherwise there was an edit meanwhile, which has a timer of its own.
        if (this.#unstored().length === 0) this.#write();
      })
      .catch((error) => this.#report({ phase: failureOf(error) }));
  }

  #write(onFailure?: Saving["phase"]): void {
    try {
      const title = this.#id === undefined ? freeTitle(this.status.state.title) : this.status.state.title;
      const id = this.#id ?? newId();
      const apart = new Set(textsToKeepApart(this.#doc, this.#keys));
      const kept = new Map([...this.#keys].filter(([text]) => apart.has(text)));
      writeRecord(id, title, this.#doc, kept);
      void releaseTexts([...this.#keys].filter(([text]) => !kept.has(text)).map(([, key]) => key));
      this.#keys = kept;
      if (this.#id === undefined) this.#own(id);
      if (!this.#open.signal.aborted) writeSession({ draft: id, address: this.#address });
      this.#report({ phase: "saved", draft: id, title });
    } catch (error) {
      this.#report({ phase: onFailure ?? failureOf(error) });
    }
  }

  #report(changed: Partial<Saving>): void {
    this.status.dispatch((status) => ({ ...status, ...changed }));
  }
}

const failureOf = (error: unknown) =>
  error instanceof Error && error.name === "QuotaExceededError" ? "full" : "blocked";
