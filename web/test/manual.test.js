import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, freshContext } from "./harness.js";
import { Playground } from "./playground.js";
import { plainSite } from "./servers.js";

test("the manual has a skip link, a search and the playground's theme, also offline", async (t) => {
  const server = await plainSite(t, "haplab/");
  const context = await freshContext(t, { serviceWorkers: "allow", colorScheme: "light" });
  const manual = new Playground(await context.newPage());
  const { page } = manual;
  const focused = () => page.evaluate(() => document.activeElement.id || document.activeElement.textContent);
  const scheme = (tab) => tab.evaluate(() => getComputedStyle(document.body).colorScheme);

  await page.goto(`${server.url}docs/cli.html`);
  await page.keyboard.press("Tab");
  assert.equal(await focused(), "Skip to the content");
  await page.keyboard.press("Enter");
  assert.equal(await focused(), "content");

  await page.keyboard.type("/<b>nowhere");
  await manual.shows("results", /No section/);
  await page.getByRole("searchbox").fill("junit");
  await manual.shows("results", /Continuous integration › Reports/);
  await manual.assertAccessible();
  await page.keyboard.press("ArrowDown");
  assert.match(await focused(), /junit/i);
  await page.keyboard.press("Escape");
  await manual.part("results").waitFor({ state: "hidden" });

  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  assert.deepEqual(server.strays, []);
  server.stop();

  const playground = new Playground(await context.newPage());
  await playground.page.goto(server.url);
  await playground.settled();
  await playground.press("Settings");
  await playground.page.getByRole("combobox", { name: "Theme" }).selectOption("Dark");
  await eventually(async () => assert.equal(await scheme(page), "dark"));

  await page.goto(`${server.url}docs/`);
  assert.equal(await scheme(page), "dark");
  await page.getByRole("searchbox").fill("haproxy-no-timeout");
  await page.keyboard.press("Enter");
  await page.waitForURL("**/docs/diagnostics.html#the-haproxy-check");
  await page.getByRole("combobox", { name: "Theme" }).selectOption("Light");
  await eventually(async () => assert.equal(await scheme(playground.page), "light"));
});
