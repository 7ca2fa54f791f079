// One tab that a test file uses again and again. Chromium then keeps the engine compiled, which is most of a page's start.

import { chromium } from "playwright-core";
import { contextOptions, launchOptions, watchForFaults } from "./browser.js";

/** What cannot be undone. A test that calls one of these has the profile to itself, and the next test gets a new one. */
const lasting = ["addInitScript", "exposeBinding", "exposeFunction", "setOffline", "newCDPSession", "clearPermissions"];

let kept;

async function launch() {
  const context = await chromium.launchPersistentContext("", { ...launchOptions(), ...contextOptions });
  const [page] = context.pages();
  const tab = { context, page, devtools: await context.newCDPSession(page), busy: false, spoilt: false };
  const spoils = (owner, name) => {
    const method = owner[name]?.bind(owner);
    owner[name] &&= (...args) => {
      tab.spoilt = true;
      return method(...args);
    };
  };
  for (const name of lasting) for (const owner of [context, page]) spoils(owner, name);
  for (const name of ["install", "setFixedTime", "setSystemTime"]) spoils(context.clock, name);
  return tab;
}

/** Leaves the page, lets it save what it will, and then forgets all that the site stored. */
async function clear({ context, page, devtools }, url) {
  for (const other of context.pages()) if (other !== page) await other.close();
  for (const owner of [context, page]) await owner.unrouteAll({ behavior: "ignoreErrors" });
  for (const event of ["request", "response", "console", "dialog", "worker", "weberror", "page"]) {
    for (const owner of [context, page]) owner.removeAllListeners(event);
  }
  await page.goto(`${url}notices.txt`);
  await devtools.send("Storage.clearDataForOrigin", { origin: new URL(url).origin, storageTypes: "indexeddb" });
  await page.evaluate(() => [localStorage.clear(), sessionStorage.clear()]);
  await page.setViewportSize(contextOptions.viewport);
  await page.emulateMedia({ colorScheme: "light", reducedMotion: "no-preference", forcedColors: "none" });
  await page.mouse.move(0, 0);
}

/** The tab, with nothing in its storage but `items`. It is undefined while another test, or this one, has it. */
export async function warmTab(t, url, items) {
  if (kept?.spoilt || kept?.page.isClosed()) await closeWarmTab();
  kept ??= await launch();
  const tab = kept;
  if (tab.busy) return undefined;
  tab.busy = true;
  await clear(tab, url);
  await tab.page.evaluate((items) => items.map(({ name, value }) => localStorage.setItem(name, value)), items);
  watchForFaults(t, tab.context, async () => {
    tab.busy = false;
    // What the page still has to do must not slow down a test that runs elsewhere.
    if (!tab.page.isClosed()) await tab.page.goto(`${url}notices.txt`);
  });
  return tab.page;
}

export async function closeWarmTab() {
  await kept?.context.close();
  kept = undefined;
}
