// Marks the draft whose run is taking long. If the page goes away first, the next one finds the mark and does not run it.

const key = "haplab.unfinished";

export function isUnfinished(draft: string): boolean {
  try {
    return localStorage.getItem(key) === draft;
  } catch {
    return false;
  }
}

export function markUnfinished(draft: string, unfinished: boolean): void {
  try {
    if (unfinished) localStorage.setItem(key, draft);
    else if (isUnfinished(draft)) localStorage.removeItem(key);
  } catch {
    // Without storage there is no draft to come back to either.
  }
}
