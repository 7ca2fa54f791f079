import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { bare, shop } from "./documents.js";
import { eventually } from "./harness.js";
import { openPlayground, openTab } from "./playground.js";

const storedConfigs = (p) =>
  p.page.evaluate(() =>
    Object.keys(localStorage)
      .filter((key) => key.startsWith("haplab.draft."))
      .map((key) => JSON.parse(localStorage.getItem(key)).doc.config)
      .map((config) => config[0].text ?? config)
      .sort(),
  );

async function write(p, text) {
  await p.setText("config", text);
  await p.shows("output", new RegExp(`^${text}\n$`));
}

test("work is saved as it is typed, with its settings, and a reload goes on in the same draft", async (t) => {
  const p = await openPlayground(t, { example: "field-selector" });
  await p.page.getByRole("combobox", { name: "HAProxy version" }).selectOption("3.0");
  await p.retype("resources", "name: web", "name: café");
  await p.page.reload();
  await p.shows("output", /backend café/);
  await p.shows("verdict", /HAProxy 3\.0/);
  await p.retype("resources", "café", "again");
  await p.openTab("Resources");
  await p.page.reload();
  await p.shows("panel", /Ingress shop\/again/);
  assert.equal((await storedConfigs(p)).length, 1);
});

test("a draft of format 1 opens, and records that are damaged or later are left alone", async (t) => {
  const records = {
    "haplab.draft.one": `{"format":1,"title":"Kept","savedAt":"2026-01-01T00:00:00.000Z","large":[],"doc":{"config":"{{ 1 + 1 }}","resources":"","scenario":"","haproxyVersion":"3.2","schemas":true,"unavailable":[],"namespace":"","bare":true,"values":{},"tab":"haproxy.cfg"}}`,
    "haplab.draft.later": '{"format":99,"savedAt":"2099-01-01T00:00:00.000Z","doc":{"config":"later"}}',
    "haplab.draft.damaged": '{"format":1,"doc":{"con',
  };
  const p = await openPlayground(t, {
    before: (context) => context.addInitScript((all) => location.host && Object.assign(localStorage, all), records),
  });
  await p.shows("output", /^2\n$/);
  await p.shows("title", /^Kept$/);
  await write(p, "edited");
  const stored = await p.page.evaluate(() => ({ ...localStorage }));
  for (const [key, record] of Object.entries(records)) assert.equal(stored[key], record);
});

test("opening an example keeps the work, which can be restored or deleted", async (t) => {
  const p = await openPlayground(t);
  await p.retype("resources", "storefront", "mine");
  await p.press("Examples");
  await p.page.getByRole("searchbox").fill("prefix scan");
  await p.page.keyboard.press("Enter");
  await p.shows("guide", /Fetch\("content"\)/);
  await p.retype("config", ":8080", ":9090");
  await p.press("Drafts");
  await p.page.getByRole("textbox", { name: "Name of this draft" }).fill("Port change");
  await p.press("Restore");
  await p.shows("output", /backend shop_mine_web/);

  await p.press("Drafts");
  await p.shows("drafts", /Port change/);
  await p.press("Delete this draft");
  await p.press("Delete for good");
  await p.lacks("drafts", /Port change/);
  assert.equal((await storedConfigs(p)).length, 1);
});

test("a second tab starts from the same work and never overwrites the first", async (t) => {
  const first = await openPlayground(t, { doc: bare("start") });
  await write(first, "first");
  const second = await openTab(first.page.context());
  await second.shows("output", /^first\n$/);
  await write(second, "second");
  await write(first, "first again");
  assert.deepEqual(await storedConfigs(first), ["first again", "second", "start"]);
  await second.page.reload();
  await second.shows("output", /^second\n$/);
});

test("a duplicated tab, which has a copy of the session, gets a draft of its own too", async (t) => {
  const first = await openPlayground(t, { doc: bare("start") });
  await write(first, "first");
  const context = first.page.context();
  const session = await first.page.evaluate(() => ({ ...sessionStorage }));
  await context.addInitScript((copy) => location.host && Object.assign(sessionStorage, copy), session);
  await write(await openTab(context), "copy");
  assert.deepEqual(await storedConfigs(first), ["copy", "first", "start"]);
});

test("a text too large for localStorage comes back after a reload", async (t) => {
  const p = await openPlayground(t, { doc: shop });
  const resources = `${shop.resources.replace("name: cart", "name: large")}${`# ${"x".repeat(97)}\n`.repeat(60_000)}`;
  await p.setText("resources", resources);
  await p.shows("output", /backend large/);
  await p.shows("saved", /^Saved/);
  await p.page.reload();
  await p.shows("output", /backend large/);
  assert.ok((await p.text("resources")) === resources);
});

test("a full storage is said, and saving goes on when there is room", async (t) => {
  const p = await openPlayground(t, { doc: bare("start") });
  await p.page.evaluate(() => {
    for (let size = 1 << 22, n = 0; size > 0; n++) {
      try {
        localStorage.setItem(`filler${n}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await write(p, "unsaved");
  await p.shows("notices", /storage is full/);
  await p.shows("saved", /Not saved/);
  await p.page.evaluate(() => localStorage.removeItem("filler0"));
  await write(p, "saved");
  await p.shows("saved", /^Saved/);
  await p.lacks("notices", /storage/);
});

test("a blocked storage is said, and the playground works", async (t) => {
  const block = () => {
    const refuse = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "indexedDB"])
      Object.defineProperty(window, name, { get: refuse });
  };
  const p = await openPlayground(t, { before: (context) => context.addInitScript(block) });
  await p.shows("notices", /blocks storage/);
  await p.retype("resources", "storefront", "unsaved");
  await p.shows("output", /shop_unsaved_web/);
  await p.shows("saved", /Not saved/);
});

test("an address that names no example says so, and opens the saved work", async (t) => {
  const p = await openPlayground(t, { doc: bare("mine"), path: "?example=nothing" });
  await p.shows("notices", /There is no example "nothing"/);
  await p.shows("output", /^mine\n$/);
});

test("work whose draft is deleted in another tab is saved again", async (t) => {
  const first = await openPlayground(t, { example: "bare-template" });
  await write(first, "precious");
  const second = await openTab(first.page.context(), "?example=prefix-scan");
  await second.press("Drafts");
  await second.shows("drafts", /open in another tab/);
  await second.press("Delete this draft");
  await second.press("Delete for good");
  await first.shows("notices", /deleted in another tab/);
  await first.page.reload();
  await first.shows("output", /^precious\n$/);
});

test("a restored draft is renamed and edited in place, and its large text of format 1 survives a reload at once", async (t) => {
  const p = await openPlayground(t, { example: "prefix-scan" });
  const resources = `${shop.resources}${`# ${"x".repeat(97)}\n`.repeat(10_000)}`;
  await p.page.evaluate(
    async ({ config, resources }) => {
      const opening = indexedDB.open("haplab", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("texts").put(resources, "old/resources");
      await new Promise((resolve) => opening.addEventListener("success", resolve));
      const record = { format: 1, title: "Old", doc: { config, resources: "" }, large: ["resources"] };
      localStorage.setItem("haplab.draft.old", JSON.stringify(record));
    },
    { config: shop.config, resources },
  );
  await p.press("Drafts");
  await p.press("Restore");
  await p.shows("output", /backend cart/);
  await p.part("config").press("#");
  await p.page.reload();
  await p.shows("title", /^Old$/);
  assert.ok((await p.text("resources")) === resources);

  await p.page.keyboard.press("ControlOrMeta+End");
  await p.page.keyboard.type("#");
  await p.page.reload();
  assert.ok((await p.text("resources")) === `${resources}#`);
  await p.press("Drafts");
  await p.page.getByRole("textbox", { name: "Name of this draft" }).fill("New");
  await p.page.keyboard.press("Enter");
  await p.shows("title", /^New$/);
  assert.deepEqual(await storedConfigs(p), [`#${shop.config}`]);
});

test("a link that is opened over other work is still there after a reload, and a later visit goes on in its draft", async (t) => {
  const p = await openPlayground(t, { doc: bare("start") });
  const payload = gzipSync(JSON.stringify({ c: "linked", bare: true })).toString("base64url");
  await p.page.goto(`${p.page.url()}#s=${payload}`);
  await p.shows("output", /^linked\n$/);
  await p.page.reload();
  await p.shows("output", /^linked\n$/);
  await write(p, "today");
  const later = await openTab(p.page.context(), "?example=prefix-scan");
  await p.page.close();
  await eventually(async () => assert.deepEqual((await later.page.evaluate(() => navigator.locks.query())).held, []));
  await write(await openTab(later.page.context()), "tomorrow");
  assert.deepEqual(await storedConfigs(later), ["start", "tomorrow"]);
});

test("a draft of format 2 opens with its files, settings and stored texts", async (t) => {
  const p = await openPlayground(t, { example: "prefix-scan" });
  await p.page.evaluate(async () => {
    const opening = indexedDB.open("haplab", 1);
    const text = "templateSnippets: {a: {template: stored}}";
    opening.onupgradeneeded = () => opening.result.createObjectStore("texts");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const writing = opening.result.transaction("texts", "readwrite");
    writing.objectStore("texts").put(text, "mjl2k0-key");
    await new Promise((resolve) => writing.addEventListener("complete", resolve));
    opening.result.close();
    localStorage["haplab.draft.two"] =
      String.raw`{"format":2,"title":"Kept","savedAt":"2026-12-25T18:00:00.000Z","doc":{
      "config":[{"name":"lib/a.yaml","text":{"large":"mjl2k0-key","length":41}},
        {"name":"main.yaml","text":"haproxyConfig: {template: '{{ render \"a\" }}'}"}],
      "resources":[{"name":"resources.yaml","text":""}],"scenario":"","haproxyVersion":"3.2","schemas":true,"schemaFiles":[],
      "unavailable":[],"namespace":"shop","untyped":true,"complete":false,"bare":false,"values":{},"tab":"haproxy.cfg"}}`;
  });
  await p.press("Drafts");
  await p.press("Restore");
  await p.shows("output", /^stored\n$/);
  await p.page.getByRole("tab", { name: "lib/a.yaml" }).waitFor();
  await p.page.getByText("namespace shop").waitFor();
});

test("a large first edit survives a reload at once, and Back leaves a link for the work before it", async (t) => {
  const p = await openPlayground(t, { example: "prefix-scan" });
  const resources = `${shop.resources}${`# ${"x".repeat(97)}\n`.repeat(10_000)}`;
  await p.setText("resources", resources);
  await p.page.reload();
  await p.shows("saved", /^Saved/);
  assert.ok((await p.text("resources")) === resources);

  const payload = gzipSync(JSON.stringify({ c: "linked", bare: true })).toString("base64url");
  await p.page.goto(`${p.page.url()}#s=${payload}`);
  await p.shows("output", /^linked\n$/);
  await p.page.goBack();
  await p.shows("title", /^Prefix scan$/);
  assert.ok((await p.text("resources")) === resources);
  assert.equal((await storedConfigs(p)).length, 1);
});

test("renaming the draft that an earlier release left makes no copy", async (t) => {
  const p = await openPlayground(t, { doc: bare("start") });
  await p.press("Drafts");
  await p.page.getByRole("textbox", { name: "Name of this draft" }).fill("New");
  await p.page.keyboard.press("Enter");
  await p.shows("title", /^New/);
  assert.deepEqual(await storedConfigs(p), ["start"]);
});
