import assert from "node:assert/strict";
import { test } from "node:test";
import { bare } from "./documents.js";
import { openPlayground } from "./playground.js";

const config = `watchedResources:
  sites: {apiVersion: v1, resources: configmaps, indexBy: [metadata.name]}
haproxyConfig:
  template: |
    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s
    frontend http
      bind :8080
      use_backend %[req.hdr(host),map(maps/host.map)]
    backend web
      server one 10.0.0.1:80
    {% for _, site := range sites %}{{ recordEvent(site, "Seen", site.data["memo"]) }}{% end %}
maps:
  host.map:
    template: |
      {% for _, site := range sites %}
      {{ site.data["host"] }} web
      {% end %}
`;
const site = (host, memo = "first") =>
  `{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {host: ${host}, memo: ${memo}}}`;
const doc = { config, resources: site("shop.example.com") };

test("each edit gets its verdict, whose reason leads to its line", async (t) => {
  const p = await openPlayground(t, { doc });
  assert.equal(await p.part("change").isVisible(), false);
  await p.setText("resources", site("store.example.com"));
  await p.shows("change", /^No reloadmap_add × 1, map_del × 1Diff with the last render/);
  const [bar, output] = [await p.part("change").boundingBox(), await p.part("output").boundingBox()];
  assert.ok(bar.x === output.x && bar.y < output.y, "it stands above the output");
  await p.press("Diff with the last render");
  await p.shows("summary", /shop\.example\.com\/ went to web, and now gets 503.*map_del maps\/host\.map shop/);
  await p.shows("output", /^-shop\.example\.com web\n\+store\.example\.com web/m);
  await p.assertAccessible();

  await p.setText("config", config.replace("10.0.0.1", "10.0.0.2"));
  await p.shows("change", /^Reload.*\(core#0 is changed\)/);
  await p
    .part("change")
    .getByRole("button", { name: /is changed/ })
    .click();
  assert.match(await p.part("output").locator(".selected").textContent(), /server one 10\.0\.0\.2/);
  await p.setText("config", `${config}      {{ typo }}`);
  await p.shows("change", /nothing to compare while the render fails/);
});

test("the pin outlives a reload, and Diff shows what only the cluster is told", async (t) => {
  const p = await openPlayground(t, { doc });
  await p.page.getByRole("button", { name: /^Pin this output/ }).click();
  await p.shows("change", /^No changenothing to deployDiff with the pin/);
  await p.setText("resources", site("shop.example.com", "second"));
  await p.setText("resources", site("shop.example.com", "third"));
  await p.shows("saved", /Saved/);
  await p.page.reload();
  await p.openTab("Diff");
  await p.shows("output", /^-ConfigMap a: Warning Seen: first\n\+ConfigMap a: Warning Seen: third/m);

  await p.setText("config", "{");
  await p.shows("saved", /Saved/);
  await p.page.reload();
  await p.page.getByRole("tabpanel", { name: "Diff" }).getByText("nothing to compare while the render fails").waitFor();
  await p.openTab("haproxy.cfg");
  await p.page.getByRole("button", { name: /^Unpin/ }).click();
  assert.equal(await p.page.getByRole("tab", { name: "Diff" }).count(), 0);
});

test("the verdict names what it compares with, and a bare template gets none", async (t) => {
  let p = await openPlayground(t, { doc });
  await p.page.getByRole("button", { name: /^Pin this output/ }).click();
  await p.setText("resources", site("store.example.com"));
  await p.openTab("Diff");
  await p.page.getByText("lines since the pin").waitFor();
  await p.press("Unpin");
  await p.page.getByText("lines since the last render").waitFor();
  await p.page.close();

  p = await openPlayground(t, { doc: bare("one\n") });
  await p.page.getByRole("button", { name: /^Pin this output/ }).click();
  await p.setText("config", "two\n");
  await p.openTab("Diff");
  await p.shows("output", /^-one\n\+two/m);
  assert.deepEqual([await p.part("change").isVisible(), await p.part("summary").isVisible()], [false, false]);
});

test("the timeline tells a runtime update from a reload, and shows a held object", async (t) => {
  let p = await openPlayground(t, { example: "scale-without-reload" });
  await p.shows("totals", /4 renders, 2 reloads and 2 runtime updates/);
  await p.part("lane").filter({ hasText: "Deployments" }).locator(".chevron").first().click();
  await p.part("panel").getByRole("tab", { name: "Operations" }).click();
  await p.shows("details", /server_add web\/web-c 10\.42\.0\.3:8080server_enable/);
  await p.page.close();

  p = await openPlayground(t, { example: "held-ingress" });
  await p
    .part("lane")
    .first()
    .getByTitle(/^Ingress sales\/shop: the change is held.*sideways/)
    .waitFor();
  await p.shows("account", /InputRejected on Ingress sales\/shop.*no longer holds back Ingress sales\/shop/);
  await p.part("panel").getByRole("tab", { name: "Stores" }).click();
  await p.shows("details", /sales\/shopupdatedheld/);
});

test("the legend explains a URL's bands", async (t) => {
  const p = await openPlayground(t, { example: "blocklist" });
  await p.shows("panel", /request.*pending.*provisional.*accepted.*reload/);
});
