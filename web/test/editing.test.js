// The main job: type in an editor, and see the output or the mistake.

import assert from "node:assert/strict";
import { test } from "node:test";
import { bare, shop } from "./documents.js";
import { eventually } from "./harness.js";
import { openPlayground } from "./playground.js";

const backends = (text) => [...text.matchAll(/^backend (\S+)/gm)].map((match) => match[1]);

async function openFromGallery(t, title) {
  const p = await openPlayground(t);
  await p.press("Examples");
  await p.page
    .getByRole("dialog")
    .getByRole("button", { name: new RegExp(`^${title}`) })
    .click();
  await p.shows("title", new RegExp(title));
  await p.settled();
  return p;
}

test("renaming the Ingress renames its backends", async (t) => {
  const p = await openPlayground(t);
  await p.shows("output", /^backend shop_storefront_web$/m);
  await p.retype("resources", "name: storefront", "name: checkout");
  const output = await p.shows("output", /^backend shop_checkout_web$/m);
  assert.doesNotMatch(output, /storefront/);
  assert.equal(await p.part("output").innerText(), output);
});

test("a prefix scan finds the Ingresses of one namespace", async (t) => {
  const p = await openFromGallery(t, "Prefix scan");
  assert.deepEqual(backends(await p.shows("output", /backend/)), ["api", "web"]);
  await p.retype("config", 'Fetch("shop")', 'Fetch("content")');
  assert.deepEqual(backends(await p.shows("output", /backend blog/)), ["blog"]);
});

test("a field selector lets an Ingress in when its class changes", async (t) => {
  const p = await openFromGallery(t, "Field selector");
  assert.deepEqual(backends(await p.shows("output", /backend/)), ["web"]);
  await p.retype("resources", "ingressClassName: nginx", "ingressClassName: haptic");
  assert.deepEqual(backends(await p.shows("output", /backend legacy/)), ["legacy", "web"]);
});

test("a mistake in a template is marked, the output goes stale, and its fix recovers", async (t) => {
  const p = await openPlayground(t, { doc: shop });
  const good = await p.shows("output", /backend web/);
  await p.retype("config", "backend {{ ing.metadata.name", "backend {{ ing.metadata.nmae");
  await p.shows("problems", /nmae.*config\.yaml:35:31.*backends/s);
  assert.equal(await p.part("config").locator(".cm-lintRange-error").textContent(), "nmae");
  await p.part("stale").waitFor();
  assert.doesNotMatch(await p.part("output").textContent(), /nmae/);
  assert.match(await p.part("output").textContent(), /^backend /m);

  await p.press("Change to name");
  await p.part("stale").waitFor({ state: "hidden" });
  assert.equal(await p.part("output").textContent(), good);
  assert.equal(await p.text("config"), shop.config);
  assert.equal(await p.part("config").locator(".cm-lintRange-error").count(), 0);
});

test("a mistake in the resources is marked there, and the next edit recovers", async (t) => {
  const p = await openPlayground(t, { doc: shop });
  const good = await p.shows("output", /backend web/);
  await p.select("resources", "name: cart");
  await p.page.keyboard.insertText("name: a: b");
  await p.shows("problems", /resources\.yaml:14:/);
  assert.match(await p.part("resources").locator(".cm-line:has(.cm-lintRange-error)").textContent(), /name: a: b/);
  await p.part("stale").waitFor();
  assert.equal(await p.part("output").textContent(), good);

  await p.retype("resources", "a: b", "basket");
  await p.shows("output", /backend basket/);
  await p.part("stale").waitFor({ state: "hidden" });
});

test("a column counts characters, so a mark lands on its word after an emoji", async (t) => {
  const p = await openPlayground(t, { doc: bare("😀😀 {{ missing }}\n") });
  assert.equal(await p.part("config").locator(".cm-lintRange-error").textContent(), "missing");
  await p.shows("problems", /template:1:7/);
});

test("templates are highlighted inside YAML scalars, and so is haproxy.cfg", async (t) => {
  const config = `haproxyConfig:
  template: |
    global
    {# note #}
    {% if true %}# {{ toUpper("block") }}{% end %}
maps:
  quoted.map: {template: '{{ toLower("K") }} 1'}
`;
  const p = await openPlayground(t, { doc: { config } });
  const tokens = (part, kind) => p.part(part).locator(`.tok-${kind}`).allTextContents();
  assert.deepEqual(await tokens("config", "keyword"), ["if", "end"]);
  assert.deepEqual(await tokens("config", "function"), ["toUpper", "toLower"]);
  assert.ok((await tokens("config", "comment")).includes("{# note #}"));
  assert.ok((await tokens("config", "key")).includes("haproxyConfig"));
  assert.deepEqual(await tokens("output", "section"), ["global"]);
  assert.deepEqual(await tokens("output", "comment"), ["# BLOCK"]);
});

test("schemas can be switched off, or one made unavailable", async (t) => {
  const p = await openPlayground(t, { doc: shop });
  await p.press("Settings");
  await p.page.getByRole("checkbox", { name: "ingresses" }).check();
  await p.shows("problems", /spec.*schema|schema.*spec/is);
  await p.page.getByRole("checkbox", { name: "ingresses" }).uncheck();
  await p.part("stale").waitFor({ state: "hidden" });
  await p.page.getByRole("checkbox", { name: "Use the bundled schemas" }).uncheck();
  await p.shows("problems", /metadata.*schema|schema.*metadata/is);
  await p.part("stale").waitFor();
  await p.page.keyboard.press("Escape");
  await p.press("Switch schemas on");
  await p.part("stale").waitFor({ state: "hidden" });
});

test("a config for untyped resources is offered the switch that makes it run", async (t) => {
  const config = shop.config.replace(
    "{% macro Server",
    "{% var all []any = resources.services.List() %}{% macro Server",
  );
  const p = await openPlayground(t, { doc: { config, resources: "" } });
  await p.press("Switch schemas off");
  await p.lacks("problems", /as \[\]any/);
  await p.page.getByText("schemas off", { exact: true }).waitFor();
});

test("an entry of the config is reached by its name", async (t) => {
  const p = await openPlayground(t, { doc: shop });
  await p.page.keyboard.press("Alt+j");
  await p.page.getByRole("searchbox", { name: "Name to go to" }).fill("maps block");
  await p.page.keyboard.press("Enter");
  assert.equal(await p.cursorLine("config"), "  blocked.map:");
});

test("the namespace setting lets in an object that has none", async (t) => {
  const p = await openPlayground(t, { doc: { ...shop, resources: shop.resources.replace("  namespace: shop\n", "") } });
  await p.lacks("output", /backend web/);
  await p.press("Settings");
  await p.page.getByRole("textbox", { name: "Namespace" }).fill("shop");
  await p.shows("output", /backend web\n {2}server web/);
});

test("an unknown field of a pasted object is a warning on its line", async (t) => {
  const p = await openPlayground(t, { doc: shop });
  await p.retype("resources", "operation: Apply", "operaton: Apply");
  await p.shows("problems", /operaton.*resources\.yaml:7:/s);
  assert.match(await p.part("resources").locator(".cm-lintRange-warning").textContent(), /operaton/);
  assert.ok(await p.part("stale").isHidden());
});

test("a finding of the HAProxy check is marked in the output and leads to its template", async (t) => {
  const p = await openPlayground(t, { doc: shop });
  await p.shows("verdict", /Static check: no problem found · HAProxy 3\.4/);
  await p.retype("config", "bind :8080", "default_backend nowhere");
  await p.shows("problems", /nowhere/);
  await p.shows("verdict", /Static check: 1 error/);
  const line = p.part("output").locator(".line.error");
  await eventually(async () => assert.match(await line.getAttribute("data-note"), /nowhere/));
  assert.equal(await line.textContent(), "  default_backend nowhere");
  assert.ok(await p.part("stale").isHidden());

  await p.page.keyboard.press("ControlOrMeta+Home");
  await line.click();
  await eventually(async () => assert.match(await p.cursorLine("config"), /default_backend nowhere/));
});

test("the HAProxy version decides what the check accepts", async (t) => {
  const p = await openPlayground(t, { doc: { config: "haproxyConfig:\n  template: |\n    crt-store web\n" } });
  await p.lacks("verdict", /error/);
  await p.page.getByRole("combobox", { name: "HAProxy version" }).selectOption("2.6");
  await p.shows("verdict", /error.* · HAProxy 2\.6/);
  await p.shows("problems", /crt-store/);
});

test("a bare template renders by itself", async (t) => {
  const p = await openPlayground(t);
  await p.press("Examples");
  await p.press("New bare template");
  await p.shows("output", /^hello\n$/);
  await p.retype("config", '"hello"', "6 * 7");
  await p.shows("output", /^42\n$/);
  assert.equal(await p.part("resources").count(), 0);
  assert.ok(await p.part("problems").isHidden());
});

test("a text with CRLF line ends is edited at the right place", async (t) => {
  const p = await openPlayground(t, { doc: bare("one\r\ntwo\r\nthree\r\n") });
  await p.retype("config", "three", "3");
  await p.retype("config", "two", "2");
  await p.shows("output", /^one\n2\n3\n$/);
});
