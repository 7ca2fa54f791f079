// Saves the document as it changes. A draft has one writer, the tab that made it, so no work overwrites other work.

import { largeInputs, newDraftId, writeLargeText, writeRecord } from "../../features/saved/drafts";
import { writeSession } from "../../features/saved/session";
import type { Work } from "../../features/saved/work";
import { type Doc, sameWork, type TextName } from "../../state/doc";
import { Store } from "../../state/store";

export interface Saving {
  /** `untouched` is work as it was opened, which can be opened again and needs no draft. */
  readonly phase: "untouched" | "saving" | "saved" | "full" | "blocked";
  /** The draft that holds the work. */
  readonly draft?: string | undefined;
}

/** Copying a large text to the disk takes time from typing, so it waits for a pause. */
const largePauseMs = 700;

/** The saving of one piece of work, from when it is opened until another is. */
export class Autosave {
  readonly status: Store<Saving>;
  #title: string;
  #id: string | undefined;
  #doc: Doc;
  /** The large texts that are stored under the draft's id. */
  #stored: Partial<Record<TextName, string>> = {};
  #timer: ReturnType<typeof setTimeout> | undefined;
  #writing = Promise.resolve();

  constructor({ doc, title, draft }: Work) {
    this.#title = title;
    this.#doc = doc;
    this.status = new Store<Saving>({ phase: draft ? "saved" : "untouched", draft: draft?.id });
    if (draft?.owned) {
      this.#id = draft.id;
      for (const input of largeInputs(doc)) this.#stored[input] = doc[input];
    }
    writeSession({ draft: draft?.id });
  }

  /** Saves a document that differs from the last, or any with `always`. */
  save(doc: Doc, always = false): void {
    const changed = !sameWork(doc, this.#doc) || (this.#id !== undefined && doc.tab !== this.#doc.tab);
    this.#doc = doc;
    if (!changed && !always) return;
    const fresh = this.#id === undefined;
    const id = this.#id ?? newDraftId();
    this.#id = id;
    const unwritten = largeInputs(doc).filter((input) => doc[input] !== this.#stored[input]);
    clearTimeout(this.#timer);
    try {
      writeRecord(id, this.#title, doc);
    } catch (error) {
      this.#fail(error);
      return;
    }
    writeSession({ draft: id });
    this.status.dispatch(() => ({ phase: unwritten.length > 0 ? "saving" : "saved", draft: id }));
    // A text that is stored in no version yet does not wait.
    const pause = fresh || unwritten.some((input) => this.#stored[input] === undefined) ? 0 : largePauseMs;
    if (unwritten.length > 0) this.#timer = setTimeout(() => this.flush(), pause);
  }

  rename(title: string): void {
    this.#title = title;
    this.save(this.#doc, true);
  }

  /** Writes the large texts now. */
  flush(): void {
    clearTimeout(this.#timer);
    const [id, doc] = [this.#id, this.#doc];
    if (id === undefined) return;
    this.#writing = this.#writing
      .then(async () => {
        for (const input of largeInputs(doc).filter((each) => doc[each] !== this.#stored[each])) {
          await writeLargeText(id, input, doc[input] ?? "");
          this.#stored[input] = doc[input];
        }
        const done = sameWork(doc, this.#doc) && this.status.state.phase === "saving";
        if (done) this.status.dispatch(() => ({ phase: "saved", draft: id }));
      })
      .catch((error) => this.#fail(error));
  }

  /** Lets the next page in this tab go on writing the draft, or takes that back. */
  release(released: boolean): void {
    writeSession({ draft: this.status.state.draft, released: released && this.#id !== undefined });
  }

  #fail(error: unknown): void {
    const full = error instanceof Error && error.name === "QuotaExceededError";
    this.status.dispatch((status) => ({ ...status, phase: full ? "full" : "blocked" }));
  }
}
