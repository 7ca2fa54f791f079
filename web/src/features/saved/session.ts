// What one browser tab remembers across a reload. Losing it loses no work, so a storage that refuses is passed over.

import { isRecord } from "../../state/doc";

export interface Session {
  /** The draft that the tab showed. */
  draft?: string | undefined;
  /**
   * Set when a page that wrote the draft goes away, and cleared by the next. A duplicated tab gets a copy of the
   * session while its original is open, so it finds this unset, and does not write to the same draft.
   */
  released?: boolean;
  /** The query and fragment at which the draft's work was opened. */
  address?: string;
}

export const pageAddress = () => location.search + location.hash;

const key = "haplab.session";

export function readSession(): Session {
  try {
    const session: unknown = JSON.parse(sessionStorage.getItem(key) ?? "");
    if (!isRecord(session) || typeof session.draft !== "string") return {};
    return { draft: session.draft, released: session.released === true, address: String(session.address) };
  } catch {
    return {};
  }
}

export function writeSession(session: Session): void {
  try {
    sessionStorage.setItem(key, JSON.stringify(session));
  } catch {
    // The next page load starts from the newest draft instead.
  }
}
