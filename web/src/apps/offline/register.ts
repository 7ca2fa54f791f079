/**
 * Makes the site work offline from now on. Call it after the first render, so that storing the site does not
 * compete with it. Where a browser allows no service worker, the site works as before, online.
 * `top` leads from the page to the top of the site.
 */
export function keepOffline(top = ""): void {
  try {
    navigator.serviceWorker?.register(`${top}sw.js`).catch(() => {});
  } catch {
    // A sandboxed frame may not even look at navigator.serviceWorker.
  }
}
