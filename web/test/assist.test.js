import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "./harness.js";
import { openPlayground } from "./playground.js";

const config = `watchedResources:
  ingresses:
    apiVersion: networking.k8s.io/v1
    resources: ingresses
    indexBy: [metadata.namespace, metadata.name]
templateSnippets:
  lib:
    template: '{% macro Backend(name string) %}backend {{ name }}{% end %}'
haproxyConfig:
  template: |
    {% import "lib" %}
    {% for _, ing := range resources.ingresses.List() %}
    {{ Backend(ing.metadata.name) }}
    # HERE
    {% end %}
`;

const resources = `apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  namespace: shop
  labels: {example.com/team: blue}
spec: {ingressClassName: haptic}
`;

/** Opens the playground, and waits for the editor's help, which is loaded after the first render. */
async function openWithHelp(t) {
  const p = await openPlayground(t, { doc: { config, resources } });
  await p.part("config").and(p.page.locator("[aria-autocomplete]")).waitFor();
  return p;
}

const option = (p, name) => p.page.getByRole("option").filter({ has: p.page.getByText(name, { exact: true }) });

test("a dot offers the fields of the static type, with their descriptions", async (t) => {
  const p = await openWithHelp(t);
  await p.retype("config", "HERE", "{{ nope }} {{ ing.spec.ingr");
  await option(p, "ingressClassName").waitFor();
  await p.page.locator(".cm-completionInfo", { hasText: "name of an IngressClass" }).waitFor();
  await p.assertAccessible();
  await option(p, "ingressClassName").click();
  await p.page.keyboard.type(" }}");
  await p.retype("config", "{{ nope }} ", "class ");
  await p.shows("output", /# class haptic/);
});

test("dig and indexBy offer keys, spelt as the place needs them", async (t) => {
  const p = await openWithHelp(t);
  await p.retype("config", "HERE", '{{ dig(ing, "metadata", "');
  await option(p, "namespace").click();
  await p.page.keyboard.type('") }}');
  await p.shows("output", /# shop/);

  await p.retype("config", "metadata.name]", "metadata.labels.");
  await p.page.keyboard.type("]");
  await p.page.keyboard.press("ArrowLeft");
  await p.page.keyboard.press("Control+Space");
  await option(p, "example.com/team").click();
  assert.match(await p.cursorLine("config"), /metadata\.labels\.example\\\.com\/team\]$/);
});

test("hover gives the type and fetches the field's description", async (t) => {
  const p = await openWithHelp(t);
  await p.retype("config", "HERE", "{{ len(ing.spec.rules) }}");
  await p.shows("output", /# 0/);
  const hover = p.page.locator(".assist-hover");
  await eventually(async () => {
    await p.part("output").hover();
    await p.part("config").getByText("rules", { exact: true }).hover();
    await hover.waitFor({ timeout: 3000 });
  });
  assert.match(await hover.textContent(), /^rules \[\]resources\.ingresses\.SpecRules.*list of host rules/s);
});

test("signature help names the keys of a Fetch", async (t) => {
  const p = await openWithHelp(t);
  await p.retype("config", "HERE", '{{ resources.ingresses.Fetch("shop",');
  await p.page.locator(".assist-signature b", { hasText: /^metadata\.name$/ }).waitFor();
  await p.page.keyboard.type(' "web") }}');
  await p.page.locator(".assist-signature").waitFor({ state: "detached" });
});

test("F12 goes to a macro, a snippet and a watch", async (t) => {
  const p = await openWithHelp(t);
  for (const [from, to] of [
    ["{{ Back", /macro Backend/],
    ['import "l', /^ {2}lib:$/],
    ["resources.ingr", /^ {2}ingresses:$/],
  ]) {
    await p.select("config", from);
    await p.page.keyboard.press("ArrowRight");
    await p.page.keyboard.press("F12");
    await eventually(async () => assert.match(await p.cursorLine("config"), to));
  }
});

test("one click mends a misspelt field", async (t) => {
  const p = await openWithHelp(t);
  await p.retype("config", "HERE", "{{ ing.metadata.namspace }}");
  await p.press("Change to namespace");
  await p.shows("output", /# shop/);
});

test("Enter ends a line unless it finishes a word, indents after a key, and brackets close", async (t) => {
  const p = await openWithHelp(t);
  const { keyboard } = p.page;
  await p.setText("config", "watchedResources:");
  await keyboard.type("\nr:\nresources: routes");
  await option(p, "tcproutes").waitFor();
  await keyboard.type("\nindexBy: [meta");
  await option(p, "metadata").waitFor();
  // The list takes no key for a moment after it opens.
  await p.page.waitForTimeout(200);
  await keyboard.press("Enter");
  assert.equal(await p.text("config"), "watchedResources:\n  r:\n    resources: routes\n    indexBy: [metadata]");
});
