// Panes, phones, themes, the keyboard, and what axe-core finds.

import assert from "node:assert/strict";
import { test } from "node:test";
import { shop } from "./documents.js";
import { eventually } from "./harness.js";
import { openPlayground } from "./playground.js";

const phone = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
const background = (p) => p.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
const focused = (p) => p.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

test("panes are resized by pointer and by keys, and stay so", async (t) => {
  const p = await openPlayground(t);
  const handle = p.page.getByRole("separator", { name: "Resize the output" });
  const { x, y } = await handle.boundingBox();
  await p.page.mouse.move(x + 1, y + 200);
  await p.page.mouse.down();
  await p.page.mouse.move(420, y + 200);
  await p.page.mouse.up();
  assert.equal((await handle.boundingBox()).x, 420);
  await handle.press("ArrowRight");
  await p.page.reload();
  assert.equal(await handle.getAttribute("aria-valuenow"), "33");
});

test("on a phone the output is under one editor, and nothing is wider than the screen", async (t) => {
  const p = await openPlayground(t, phone);
  assert.ok(await p.part("resources").isHidden());
  await p.openTab("resources.yaml");
  await p.retype("resources", "storefront", "phone");
  await p.shows("output", /shop_phone_web/);
  await p.outputLine("shop_phone_web").tap({ position: { x: 80, y: 8 } });
  await p.part("config").waitFor();
  assert.equal(await p.page.evaluate(() => document.documentElement.scrollWidth), 360);
  await p.assertAccessible();
});

test("a small screen, upright or sideways, has room for the output, Lynq's fields and the filter", async (t) => {
  const p = await openPlayground(t, { ...phone, viewport: { width: 740, height: 340 } });
  const isInView = (part) =>
    eventually(async () => {
      const { x, y, height } = await part.boundingBox();
      const isOnTop = (element, [x, y]) => element.contains(document.elementFromPoint(x, y));
      assert.ok(await part.evaluate(isOnTop, [x + 60, y + height - 2]));
    });
  await isInView(p.outputLine("mode http"));

  await p.page.setViewportSize({ width: 390, height: 844 });
  await p.press("Examples");
  const filter = p.page.getByLabel("Filter the examples");
  assert.ok((await filter.boundingBox()).width > 200);
  await filter.fill("click replicas");
  await filter.press("Enter");
  await isInView(p.page.locator(".lynq-row[data-path] > .lynq-name").first());
});

test("the theme follows the system until one is chosen", async (t) => {
  const p = await openPlayground(t, { colorScheme: "dark" });
  const dark = await background(p);
  await p.page.emulateMedia({ colorScheme: "light" });
  assert.notEqual(await background(p), dark);
  await p.press("Settings");
  await p.page.getByRole("combobox", { name: "Theme" }).selectOption("dark");
  await p.page.reload();
  await eventually(async () => assert.equal(await background(p), dark));
});

test("the Tab key passes through every part, and indents only once the user is editing", async (t) => {
  const p = await openPlayground(t, { doc: shop });
  const { keyboard } = p.page;
  const stops = [];
  for (let presses = 0; presses < 40 && !stops.at(-1)?.startsWith("Rendered text"); presses++) {
    await keyboard.press("Tab");
    stops.push(await focused(p));
  }
  const expected = [
    "Examples",
    "HAProxy version",
    "Download",
    "Config",
    "Resize the editors",
    "Resources",
    "haproxy.cfg",
    "Copy this output",
  ];
  assert.deepEqual(
    stops.filter((stop) => expected.includes(stop)),
    expected,
  );

  await keyboard.press("Alt+1");
  await keyboard.press("Home");
  await keyboard.press("Tab");
  assert.match(await p.cursorLine("config"), /^ {2}watched/);
  await keyboard.press("Escape");
  await keyboard.press("Tab");
  assert.equal(await focused(p), "Resize the editors");
});

test("the keyboard reaches a template from the output, other tabs, and the gallery", async (t) => {
  const p = await openPlayground(t, { doc: shop });
  const { keyboard } = p.page;
  for (const key of ["Alt+4", "ArrowDown", "ArrowDown", "Enter"]) await keyboard.press(key);
  assert.equal(await focused(p), "Config");
  assert.match(await p.cursorLine("config"), /default-path/);

  await p.page.getByRole("tab", { name: "haproxy.cfg" }).press("ArrowRight");
  await p.shows("output", /^192\.0\.2\.1/);
  await keyboard.press("Alt+g");
  await p.page.getByRole("dialog", { name: "Examples" }).waitFor();
  assert.ok(
    (await p.page.getByRole("dialog").getByRole("heading", { level: 3 }).allTextContents()).includes(
      "Watching resources",
    ),
  );
  await keyboard.press("Escape");
  await eventually(async () => assert.match(await focused(p), /^Maps/));
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe-core finds nothing serious in any tab or dialog, in ${colorScheme}`, async (t) => {
    const p = await openPlayground(t, { doc: shop, colorScheme, reducedMotion: "reduce" });
    await p.page.getByRole("button", { name: /^Pin this output/ }).click();
    await p.retype("config", "bind :8080", "default_backend nowhere");
    await p.shows("problems", /nowhere/);
    await p.outputLine("server web").click();
    await p.assertAccessible();
    for (const [tab, part, pattern] of [
      ["Maps", "output", /192/],
      ["Certificates", "panel", /Subject/],
      ["Events", "panel", /NoTLS/],
      ["Resources", "panel", /Stores/],
      ["Tests", "panel", /failed/],
      ["Trace", "panel", /Calls/],
      ["Diff", "output", /nowhere/],
    ]) {
      await p.openTab(tab);
      await p.shows(part, pattern);
      await p.assertAccessible();
    }
    for (const name of ["Examples", "Drafts", "Settings", "Help"]) {
      await p.press(name);
      await p.page.getByRole("dialog", { name }).waitFor();
      await p.assertAccessible();
      await p.page.keyboard.press("Escape");
    }
  });
}
