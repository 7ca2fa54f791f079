import assert from "node:assert/strict";
import { test } from "node:test";
import { openPlayground } from "./playground.js";

const config = `watchedResources:
  services: {apiVersion: v1, resources: services, indexBy: [metadata.namespace, metadata.name]}
  slices: {apiVersion: discovery.k8s.io/v1, resources: endpointslices, indexBy: [metadata.namespace]}
haproxyConfig:
  template: |
    {% for _, s := range services %}# {{ s.metadata.name }} is {{ s.spec.Type }}{% end %}
    {% for _, s := range slices %}{% for _, e := range s.endpoints %}# at {{ e.addresses[0] }}
    {% end %}{% end %}
`;

const resources = `apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector: {app: web}
  ports:
    - port: 80
`;

test("manifests from git are completed with one click, and what was added can be copied", async (t) => {
  const p = await openPlayground(t, { doc: { config, resources } });
  await p.shows("problems", /Service web has no EndpointSlice/);
  await p.press("Complete as a cluster would");
  const output = await p.shows("output", /web is ClusterIP.*at 10\..*at 10\./s);
  await p.part("problems").waitFor({ state: "hidden" });

  await p.page.getByRole("tab", { name: /^Resources/ }).click();
  await p.shows("panel", /Made up for Service default\/web/);
  await p.page.getByText(/\d+ fields completed/).click();
  await p.shows("panel", /\+ spec\.ports\[0\]\.protocol: "TCP"/);
  await p.assertAccessible();
  await p.press("Copy into the editor");
  await p.lacks("panel", /fields completed/);
  await p.press("Copy made-up objects into the editor");
  await p.lacks("panel", /Made up for/);

  await p.press("Settings");
  await p.page.getByRole("checkbox", { name: /^Complete as a cluster would/ }).uncheck();
  await p.page.keyboard.press("Escape");
  await p.openTab("haproxy.cfg");
  await p.settled();
  assert.equal(await p.part("output").textContent(), output);
});

test("the object check is downloaded only for resources that are not an example's", async (t) => {
  let downloads = 0;
  const before = (context) =>
    context.on("request", (request) => (downloads += /objects[^/]*\.wasm/.test(request.url())));
  const p = await openPlayground(t, { example: "complete-ingress", before });
  await p.page.waitForTimeout(1500); // The check would have begun by now.
  assert.equal(downloads, 0);
  await p.setText("config", config);
  await p.openTab("resources.yaml");
  await p.setText("resources", resources.replace("name: web", "name: My_Web"));
  await p.shows("problems", /an API server refuses the name "My_Web"/);
  assert.equal(downloads, 1);
});
