/**
 * Makes the site work offline from now on. Call it after the first render, so that storing the site does not
 * compete with it. Where a browser allows no service worker, the site works as before, online.
 */
export function keepOffline(): void {
  try {
    navigator.serviceWorker?.register("sw.js").catch(() => {});
  } catch {
    // A sandboxed frame may not even look at navigator.serviceWorker.
  }
}
