import assert from "node:assert/strict";
import { test } from "node:test";
import { openPlayground } from "./playground.js";

const config = `watchedResources:
  widgets: {apiVersion: example.com/v1, resources: widgets, indexBy: [metadata.name]}
haproxyConfig:
  template: |
    {% for _, w := range resources.widgets.List() %}# {{ w.metadata.name }} is {{ w.spec.size }}{% end %}
`;

const widget = `apiVersion: example.com/v1
kind: Widget
metadata: {name: gear}
spec: {size: large}
`;

const definition = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      schema:
        openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: string}}}}}
`;

test("a pasted CustomResourceDefinition types its watch", async (t) => {
  const p = await openPlayground(t, { doc: { config, resources: widget } });
  await p.shows("problems", /watch "widgets" has no schema/);
  await p.setText("resources", `${widget}---\n${definition}`);
  await p.shows("output", /gear is large/);
});

test("a misspelt field of an object is marked and mended by a module that loads after the engine", async (t) => {
  const modules = [];
  const before = (context) =>
    context.on("request", (request) => modules.push(...(request.url().match(/[a-z]+(?=[^/]*\.wasm)/) ?? [])));
  const resources = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  prots: []\n";
  const p = await openPlayground(t, { doc: { config: "haproxyConfig: {template: '# none'}", resources }, before });
  await p.shows("problems", /spec\.prots is not a field of its schema/);
  assert.equal(await p.part("resources").locator(".cm-lintRange-warning").textContent(), "prots");
  assert.deepEqual([...new Set(modules)], ["engine", "objects"]);
  await p.press("Change to ports");
  await p.lacks("problems", /prots/);
  assert.match(await p.text("resources"), /^ {2}ports: \[\]$/m);
});

test("a late check of the objects leaves a problem's tooltip open in the config", async (t) => {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const before = (context) => context.route(/objects[^/]*\.wasm/, (route) => released.then(() => route.continue()));
  const doc = {
    config: "mapz: {}\nhaproxyConfig: {template: '# none'}",
    resources: "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  prots: []\n",
  };
  const p = await openPlayground(t, { doc, before });
  const tooltip = p.page.locator(".cm-tooltip-lint", { hasText: "mapz" });
  await p.part("config").locator(".cm-lintRange-warning").waitFor();
  await p.part("config").press("End");
  await p.part("config").press("F8");
  await tooltip.waitFor();
  release();
  await p.part("resources").locator(".cm-lintRange-warning").waitFor();
  assert.equal(await tooltip.count(), 1);
});
