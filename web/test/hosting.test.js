import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { brotliCompressSync } from "node:zlib";
import { eventually, freshContext, root, site } from "./harness.js";
import { openPlayground, Playground } from "./playground.js";
import { plainSite } from "./servers.js";

async function visit(context, url) {
  const playground = new Playground(await context.newPage());
  await playground.page.goto(url);
  await playground.settled();
  return playground;
}

async function renames(playground, name) {
  await playground.retype("resources", "storefront", name);
  await playground.shows("output", new RegExp(`backend shop_${name}_`));
}

const storedPages = (page) =>
  page.evaluate(async () => {
    const pages = (await caches.keys()).map((cacheName) => caches.match("index.html", { cacheName }));
    return Promise.all((await Promise.all(pages)).map((stored) => stored?.text()));
  });

test("the first output shows before the engine, and all else that a live render needs is under 300 KB", async (t) => {
  const { url } = await site();
  const asked = new Set();
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const playground = await openPlayground(t, {
    wait: false,
    async before(context) {
      context.on("request", (request) => asked.add(request.url().slice(url.length) || "index.html"));
      await context.route("**/engine-*.wasm", (route) => held.then(() => route.continue()));
    },
  });
  await playground.shows("output", /backend shop_storefront_web/);
  const beforeEngine = [...asked];
  release();
  await playground.settled();
  const needed = [...new Set([...beforeEngine, ...[...asked].filter((name) => name.includes("/schemas-"))])];
  assert.equal(needed.filter((name) => name.endsWith(".wasm")).length, 1);
  assert.equal(needed.filter((name) => name.includes("/schemas-")).length, 3);
  const sizes = needed
    .filter((name) => !name.endsWith(".wasm"))
    .map((name) => brotliCompressSync(readFileSync(join(root, "dist", name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total <= 300_000, `${total} bytes in ${needed}`);
});

test("the site works under a path on a plain file server, then offline, and takes up a new release", async (t) => {
  let next = false;
  const server = await plainSite(t, "tools/playground/", (name, bytes) => {
    if (next && name === "index.html") return String(bytes).replace("<head>", '<head><meta name="next">');
    return next && name === "sw.js" ? String(bytes).replace(/id:"\w+"/, 'id:"next"') : bytes;
  });
  const context = await freshContext(t, { serviceWorkers: "allow" });
  const isNext = async ({ page }) => (await page.locator('meta[name="next"]').count()) === 1;

  const first = await visit(context, server.url);
  await renames(first, "first");
  await first.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  assert.deepEqual(server.strays, []);

  next = true;
  const second = await visit(context, `${server.url}?example=rename-ingress`);
  assert.ok(await isNext(second), "the first load after a release must show it");
  await eventually(async () => assert.match((await storedPages(second.page))[1], /name="next"/));
  await eventually(async () => {
    const settled = (r) => r.active?.state === "activated" && !r.installing && !r.waiting;
    assert.ok(await second.page.evaluate(`navigator.serviceWorker.getRegistration().then(${settled})`));
  });

  server.gateway.down = true;
  await renames(await visit(context, `${server.url}?example=rename-ingress`), "proxied");

  server.stop();
  const offline = await visit(context, `${server.url}?example=rename-ingress`);
  assert.ok(await isNext(offline));
  await renames(offline, "offline");
  await (await visit(context, `${server.url}?embed=1`)).shows("output", /backend shop_storefront_web/);
});
