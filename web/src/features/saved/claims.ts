// Which tab writes a draft. The writer holds a Web Lock, which the browser releases however the tab ends.

import { draftKey } from "./drafts";

/** Holds a draft until the signal ends. */
export function claim(id: string, signal: AbortSignal): void {
  const ended = new Promise((resolve) => signal.addEventListener("abort", resolve));
  navigator.locks?.request(draftKey(id), { signal }, () => ended).catch(() => undefined);
}

/** Tells which drafts a tab is writing. A page served over plain HTTP has no locks, and cannot know. */
export async function claimedDrafts(): Promise<(id: string) => boolean | undefined> {
  const locks = await navigator.locks?.query().catch(() => undefined);
  return (id) => locks?.held?.some(({ name }) => name === draftKey(id));
}
