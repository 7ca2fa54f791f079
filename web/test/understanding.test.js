// The output tabs, and the ways from an output to its cause.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { shop } from "./documents.js";
import { eventually, program, scratchFolder } from "./harness.js";
import { openPlayground } from "./playground.js";

const tabNames = async (p) =>
  (await p.page.getByRole("tablist", { name: "Output" }).getByRole("tab").allTextContents()).map(
    (text) => text.split(" ")[0],
  );
const linesOf = (p, kind) => p.part("output").locator(`.line.${kind}`).allTextContents();

test("every kind of output has a tab, and an empty one stays away", async (t) => {
  const p = await openPlayground(t, { doc: shop });
  const cases = [
    ["Maps", "output", /^192\.0\.2\.1 1\n$/],
    ["maps/host.map", "output", /^cart\.example\.com cart\nshop\.example\.com web\n$/],
    ["Files", "output", /^HTTP\/1\.1 503/],
    ["Certificates", "panel", /shop\.example\.com, www\.example\.com.*ECDSA P-256/],
    ["Status", "output", /# Ingress shop\/cart\ndeployed:\n {2}host: cart\.example\.com/],
    ["Events", "panel", /NoTLS.*Ingress shop\/cart.*serves cart\.example\.com in the clear/],
    ["Applied", "output", /kind: ConfigMap.*ingresses: "2"/s],
    ["Trace", "panel", /backends\s*snippet\s*1/],
  ];
  for (const [tab, part, pattern] of cases) {
    await p.openTab(tab);
    await p.shows(part, pattern);
  }

  await p.setText("config", "haproxyConfig:\n  template: global\n");
  const always = ["haproxy.cfg", "Resources", "Trace"];
  const optional = ["Maps", "Files", "Certificates", "Status", "Events", "Applied", "Tests", "Diff"];
  await eventually(async () =>
    assert.deepEqual(
      (await tabNames(p)).filter((name) => [...always, ...optional].includes(name)),
      always,
    ),
  );
});

test("the tests tab runs the config's tests after each edit, and shows what a test rendered", async (t) => {
  const p = await openPlayground(t, { doc: { ...shop, tab: "tests" } });
  await p.shows("test-tally", /^1 passed/);
  await p.retype("config", "pattern: backend fixture", "pattern: backend other");
  await p.shows("test-tally", /^1 failed/);
  await p.shows("panel", /failed: The backend is there.*backend other.*passed: haproxy_valid.*static/s);
  await p.press("Show its output");
  await p.shows("test-output", /^backend fixture$/m);
});

test("an output line leads to its template, through the chain that reached it", async (t) => {
  const p = await openPlayground(t, { doc: shop });
  await p.outputLine("server web").click();
  await p.shows("origin", /config\.yaml:33.*macro Server, from line 37.*backends.*from line 28/);
  assert.match(await p.cursorLine("config"), /macro Server/);
  await p.press("line 28");
  assert.match(await p.cursorLine("config"), /render "backends"/);
});

test("the cursor in a template shows what that line wrote, in any file", async (t) => {
  const p = await openPlayground(t, { doc: shop });
  await p.select("config", "backend {{ ing");
  await eventually(async () => assert.deepEqual(await linesOf(p, "written"), ["backend cart", "backend web"]));
  await p.select("config", "host }} {{ ing");
  await p.shows("origin", /wrote 2 lines of maps\/host\.map/);
  await p.press("maps/host.map");
  await p.shows("output", /^cart\.example\.com cart/);
});

test("the lines that the last edit changed light up", async (t) => {
  const p = await openPlayground(t, { doc: shop });
  assert.deepEqual(await linesOf(p, "changed"), []);
  for (const [old, text, lit] of [
    ["connect 5s", "connect 7s", "  timeout connect 7s"],
    [":8080", ":8081", "  bind :8081"],
  ]) {
    await p.select("config", old);
    await p.page.keyboard.insertText(text);
    await eventually(async () => assert.deepEqual(await linesOf(p, "changed"), [lit]));
  }
});

test("the timeline's diff of seeded edits is a patch that turns the first text into the second", async (t) => {
  let seed = 7;
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const line = (words) => `# line ${random(words)}\n`;
  const first = Array.from({ length: 150 }, (_, index) => line(index < 75 ? 4 : 1000));
  const spec = (lines) => ({ haproxyConfig: { template: lines.join("") } });
  const p = await openPlayground(t, { doc: { config: JSON.stringify(spec(first)), tab: "timeline" } });
  await p.openTab("scenario.yaml");
  const file = join(scratchFolder(t), "haproxy.cfg");
  for (let round = 0; round < 12; round++) {
    const lines = [...first];
    for (let edits = 0; edits <= 3 * round; edits++) {
      const moved = lines.splice(random(lines.length + 1), random(4));
      lines.splice(random(lines.length + 1), 0, ...(random(2) ? moved : [line(5), line(1000)]));
    }
    lines.splice(random(lines.length + 1), 0, `# round ${round}\n`);
    await p.setText("scenario", JSON.stringify({ steps: [{ at: "1s", config: spec(lines) }] }));
    const patch = await p.shows("output", new RegExp(`^\\+# round ${round}$`, "m"));
    writeFileSync(file, first.join(""));
    execFileSync(program("git"), ["apply", "-"], { cwd: join(file, ".."), input: patch });
    assert.equal(readFileSync(file, "utf8"), lines.join(""));
  }
});

test("the resources tab says where each object went or why not, and a fix lets one in", async (t) => {
  const p = await openPlayground(t, { doc: { ...shop, tab: "resources" } });
  const entry = (name) => p.part("panel").locator(".entry", { has: p.page.getByRole("button", { name, exact: true }) });
  assert.match(await entry("Ingress shop/web").textContent(), /in ingresses under "shop", "web"/);
  assert.match(await entry("Deployment shop/web").textContent(), /watch/);
  assert.match(await entry("Ingress content/blog").textContent(), /Not in ingresses: .*content.*labelSelector/);
  await entry("Ingress content/blog").locator(".fix").first().click();
  await p.shows("panel", /in ingresses under "content", "blog"/);

  await p.page.getByRole("searchbox", { name: "Filter the objects" }).fill("service carts");
  await entry("Ingress shop/web").waitFor({ state: "detached" });
  await entry("Service shop/carts").getByRole("button").click();
  assert.match(await p.cursorLine("resources"), /apiVersion: v1|carts/);
});

test("an object that one store took is told why another did not, without a fix", async (t) => {
  const watch = "apiVersion: v1, resources: services, indexBy: [metadata.name]";
  const config = `watchedResources: {all: {${watch}}, own: {${watch}, labelSelector: role=edge}}\nhaproxyConfig: {template: global}\n`;
  const resources = "apiVersion: v1\nkind: Service\nmetadata: {name: web, namespace: shop, labels: {role: app}}\n";
  const p = await openPlayground(t, { doc: { config, resources, tab: "resources" } });
  await p.shows("panel", /in all under "web"Not in own: .*role=edge/);
  assert.equal(await p.part("panel").locator(".fix").count(), 0);
});

test("the resources tab keeps its last explanation while the config cannot be read", async (t) => {
  const p = await openPlayground(t, { doc: { ...shop, tab: "resources" } });
  const explanation = await p.shows("panel", /Stores/);
  await p.part("config").press("[");
  await p.page.getByText("Stale: from an earlier text").waitFor();
  assert.equal(await p.part("panel").textContent(), explanation);
});

test("a store shows its index, what was trimmed, and what keys would fetch", async (t) => {
  const p = await openPlayground(t, { doc: { ...shop, tab: "resources" } });
  const keys = p.page.getByRole("textbox", { name: "Keys to fetch from ingresses" });
  const store = p.part("panel").locator("details.entry", { has: keys });
  assert.deepEqual(await store.locator(".branch code").allTextContents(), ["shop", "cart", "web"]);
  assert.match(await store.textContent(), /trimming saved \d+ B\s*metadata\.managedFields \d+ B from 1 object/);
  for (const [typed, pattern] of [
    ["shop", /Finds 2 objects/],
    ['"shop", "web"', /Finds 1 objectshop\/web/],
    ["shop, wbe", /Nearest keys"shop", "web"/],
  ]) {
    await keys.fill(typed);
    await store.getByRole("status").filter({ hasText: pattern }).waitFor();
  }
});

test("a lookup that found nothing names its line, its keys and the nearest", async (t) => {
  const p = await openPlayground(t, { doc: { ...shop, tab: "resources" } });
  await p.shows("panel", /services\.Fetch\("shop", "cart"\)config\.yaml:36:\d+.*Nearest keys"shop", "carts"/);
});

test("an output can be searched and copied", async (t) => {
  const p = await openPlayground(t, { doc: shop });
  await p.press("Find in the output");
  await p.page.keyboard.type("TIMEOUT");
  await p.page.keyboard.press("Enter");
  assert.deepEqual(await linesOf(p, "selected"), ["  timeout client 30s"]);
  await p.press("Copy this output");
  await p.page.getByText("Copied").waitFor();
  assert.equal(await p.page.evaluate(() => navigator.clipboard.readText()), await p.part("output").textContent());
});

test("markup in names, messages and keys stays text in every tab", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const config = shop.config
    .replace("blocked.map:", `"${markup}":`)
    .replace("one-backend-each:", `"${markup}":`)
    .replace("The backend is there", `"${markup}"`)
    .replace("bind :8080", `bind :8080\n      ${markup}`);
  const resources = shop.resources.replaceAll(/\b(cart|blog)\b(\.example\.com)?/g, `"${markup}"`);
  const p = await openPlayground(t, { doc: { config, resources, namespace: markup } });
  for (const tab of ["haproxy.cfg", "Maps", "Status", "Events", "Resources", "Tests", "Trace"]) {
    await p.openTab(tab);
    await p.page.getByRole("tabpanel", { name: tab, exact: true }).filter({ hasText: markup }).waitFor();
    assert.equal(await p.page.locator('img[src="x"]').count(), 0);
  }
  await p.part("config").press("F8");
  await p.page.locator(".cm-tooltip", { hasText: "<img" }).waitFor();
  assert.equal(await p.page.locator('img[src="x"]').count(), 0);
});
