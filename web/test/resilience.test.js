// Slow networks, long runs, dying workers, limits and large texts.

import assert from "node:assert/strict";
import { test } from "node:test";
import { bare, endlessLoop, shop } from "./documents.js";
import { eventually } from "./harness.js";
import { openPlayground } from "./playground.js";

const engineFile = "**/engine*.wasm";

/** A bare template needs no other module, so the page's one worker is the engine's. */
async function inWorker(p, code) {
  await eventually(() => assert.equal(p.page.workers().length, 1));
  await p.page.workers()[0].evaluate(code);
}

test("the first example's output shows before the engine has arrived, and edits wait for it", async (t) => {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const before = (context) => context.route(engineFile, (route) => released.then(() => route.continue()));
  const p = await openPlayground(t, { before, wait: false });
  await p.shows("output", /backend shop_storefront_web/);
  await p.retype("resources", "storefront", "early");
  release();
  await p.shows("output", /backend shop_early_web/);
});

test("the download shows its progress", async (t) => {
  const p = await openPlayground(t, { path: "missing", wait: false });
  const session = await p.page.context().newCDPSession(p.page);
  const conditions = { offline: false, latency: 0, downloadThroughput: 300_000, uploadThroughput: -1 };
  await session.send("Network.emulateNetworkConditions", conditions);
  await p.page.goto(new URL(".", p.page.url()).href);
  await p.shows("status", /Downloading the engine, [1-9]\d?%/);
  assert.ok(await p.page.getByRole("progressbar").isVisible());
});

test("a failed download offers a retry", async (t) => {
  const p = await openPlayground(t, {
    before: (context) => context.route(engineFile, (route) => route.abort()),
    wait: false,
  });
  await p.shows("notices", /Could not download/);
  await p.page.context().unroute(engineFile);
  await p.press("Retry");
  await p.settled();
  await p.lacks("notices", /download/);
});

test("a worker that hangs shows progress, lets typing go on, and is replaced by Stop", async (t) => {
  const p = await openPlayground(t, { doc: bare("one") });
  await inWorker(p, () => {
    TextEncoder.prototype.encode = () => {
      for (;;);
    };
  });
  await p.setText("config", "two");
  await p.shows("status", /Running for \d+ s/);
  await p.press("Stop");
  await p.shows("notices", /Stopped/);
  await p.part("stale").waitFor();
  await p.part("config").press("End");
  await p.page.keyboard.type(" three");
  await p.shows("output", /^two three\n$/);
  await p.lacks("notices", /Stopped/);
});

test("verdicts from before Stop are marked as out of date", async (t) => {
  const config = (text) =>
    `haproxyConfig: {template: ${text}}\nvalidationTests: {t: {assertions: [{type: contains, pattern: one}]}}`;
  const p = await openPlayground(t, { doc: { config: config("one"), tab: "tests" } });
  await p.shows("test-tally", /^1 passed/);
  await inWorker(p, () => {
    TextEncoder.prototype.encode = () => {
      for (;;);
    };
  });
  await p.setText("config", config("two"));
  await p.press("Stop");
  await p.shows("tests-outdated", /Out of date/);
  await p.press("Run");
  await p.shows("test-tally", /^1 failed/);
  await p.lacks("tests-outdated", /./);
});

test("a worker that dies is replaced, with the text intact", async (t) => {
  const p = await openPlayground(t, { doc: bare("one") });
  await inWorker(p, () => {
    TextEncoder.prototype.encode = () => {
      throw new RangeError("out of memory");
    };
  });
  await p.setText("config", "two");
  await p.shows("notices", /engine failed: out of memory/);
  await p.press("Retry");
  await p.shows("output", /^two\n$/);
});

test("a draft that had to be stopped is not run again by a reload, until it is edited", async (t) => {
  const p = await openPlayground(t, { doc: bare("fine") });
  await inWorker(p, () => {
    TextEncoder.prototype.encode = () => {
      for (;;);
    };
  });
  await p.setText("config", endlessLoop);
  await p.press("Stop");
  await p.page.reload();
  await p.shows("notices", /did not finish/);
  await p.shows("status", /Not running/);
  assert.equal(await p.text("config"), endlessLoop);
  await p.setText("config", "mended");
  await p.shows("output", /^mended\n$/);
  await p.page.reload();
  await p.shows("output", /^mended\n$/);
});

test("past each limit the refusal names it, and the next edit works", async (t) => {
  const template = (text) => JSON.stringify({ haproxyConfig: { template: text } });
  const aliases = Array.from({ length: 12 }, (_, n) => `_${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`).join("\n");
  const twice = (n) => [`s${n}`, { template: n < 40 ? `{{ render "s${n + 1}" }}`.repeat(2) : "x" }];
  const cases = [
    ["an endless loop", template(endlessLoop), /step/],
    ["endless recursion", template("{% macro M() %}{{ M() }}{% end %}{{ M() }}"), /depth/],
    ["a doubling string", template('{% s := "x" %}{% for %}{% s += s %}{% end %}'), /memory|allocat/],
    ["a huge sequence", template("{{ len(seq(2000000000)) }}"), /memory|allocat/],
    ["a huge width", template('{% for %}{{ sprintf("%999999d", 1) }}{% end %}'), /output|memory|allocat/],
    ["deep YAML", `a: ${"[".repeat(300)}${"]".repeat(300)}`, /200/],
    ["a deep template", template(`{{ ${"(".repeat(300)}1${")".repeat(300)} }}`), /200/],
    ["aliases that multiply", `_0: &a0 x\n${aliases}\nhaproxyConfig: {template: x}\n`, /alias/],
    [
      "snippets that double",
      JSON.stringify({
        haproxyConfig: { template: '{{ render "s0" }}' },
        templateSnippets: Object.fromEntries(Array.from({ length: 41 }, (_, n) => twice(n))),
      }),
      /step|output|memory/,
    ],
  ];
  const p = await openPlayground(t, { doc: { config: template("# start") } });
  for (const [name, config, pattern] of cases) {
    await p.setText("config", config);
    await p.shows("problems", pattern);
    await p.setText("config", template(`# after ${name}`));
    await p.shows("output", new RegExp(name));
  }
  await p.setText(
    "config",
    template("{% macro M(n int) %}{% if n > 0 %}{{ M(n - 1) }}{% else %}# deep{% end %}{% end %}{{ M(200) }}"),
  );
  await p.shows("output", /^# deep\n$/);
});

test("an input past 64 MiB is refused by name", async (t) => {
  const p = await openPlayground(t, { doc: shop });
  await p.part("resources").evaluate((element) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", `# ${"x".repeat(1021)}\n`.repeat(65 << 10));
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await p.shows("problems", /64 MiB/);
  await p.setText("resources", shop.resources.replace("name: cart", "name: small"));
  await p.shows("output", /backend small/);
});

test("an output of 200,000 lines has few in the page, and scrolls, searches and explains to its end", async (t) => {
  const p = await openPlayground(t, { doc: bare("{% for i := 1; i <= 200000; i++ %}\n# line {{ i }}\n{% end %}\n") });
  await p.shows("output", /^# line 1\n/);
  await p.page.locator(".viewer").evaluate((viewer) => viewer.scrollTo(0, viewer.scrollHeight));
  await p.shows("output", /# line 200000\n$/);
  assert.ok((await p.part("output").locator(".line").count()) < 200);
  await p.retype("config", "# line", "# row");
  await p.shows("output", /# row 200000\n$/);
  await p.press("Find in the output");
  await p.page.keyboard.insertText("row 123456");
  await p.outputLine("# row 123456").click();
  assert.equal(await p.outputLine("# row 123456").getAttribute("data-label"), "123456");
  await p.shows("origin", /Line 123456 was written by template:2/);
});

test("the check of a large output follows when the typing pauses", async (t) => {
  const p = await openPlayground(t, {
    doc: bare("backend b\n  balance first\n{% for i := 0; i < 50000; i++ %}\n  # line {{ i }}\n{% end %}\n"),
  });
  await p.retype("config", "balance", "balanse");
  await p.shows("problems", /"balanse"/);
  await p.shows("verdict", /1 error/);
});

test("10 MB of resources can be typed in, and every object can be asked about", async (t) => {
  const note = "x".repeat(2000);
  const service = (n) =>
    `---\napiVersion: v1\nkind: Service\nmetadata:\n  name: s${n}\n  namespace: bulk\n  annotations: {note: ${note}}\n`;
  const p = await openPlayground(t, { doc: shop });
  await p.setText(
    "resources",
    Array.from({ length: 5000 }, (_, n) => service(n)).join("") + "---\n".concat(shop.resources),
  );
  await p.retype("resources", "name: cart", "name: basket");
  await p.shows("output", /backend basket/);
  assert.ok((await p.part("resources").locator(".cm-line").count()) < 300);
  await p.openTab("Resources");
  await p.shows("panel", /Objects5,006.*Ingress content\/blog/);
  await p.page.getByRole("searchbox", { name: "Filter the objects" }).fill("s4999");
  await p.shows("panel", /Service bulk\/s4999in services/);
});
