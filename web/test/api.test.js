// The JS API in a page of another origin, which is also the plainest way to the engine's client.

import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import { test } from "node:test";
import { freshContext, site } from "./harness.js";
import { listen } from "./servers.js";

/** Opens a page that has the API as `haplab`, under the policy that the manual asks for. */
async function foreignPage(t) {
  const { url } = await site();
  const policy = `default-src 'none'; script-src ${url} 'wasm-unsafe-eval'; connect-src ${url}; worker-src blob: ${url}`;
  const host = await listen(t, (_request, response) => {
    response.writeHead(200, { "Content-Type": "text/html", "Content-Security-Policy": policy });
    response.end("<title>Host</title>");
  });
  const context = await freshContext(t);
  const modules = [];
  context.on("request", (request) => modules.push(...(request.url().match(/\w+(?=-\w+\.wasm$)/) ?? [])));
  const page = await context.newPage();
  await page.goto(host.url);
  await page.evaluate(async (api) => {
    globalThis.haplab = await import(api);
  }, `${url}api.js`);
  /** Gives the result, or the failure of the rejection. */
  const render = (options) =>
    page.evaluate((given) => haplab.render(given).catch(({ failure, message }) => ({ failure, message })), options);
  return { context, page, modules, render };
}

const bare = (config, more) => ({ config, bareTemplate: true, ...more });
const endless = (more) => bare("{% for %}{% end %}", { limits: { steps: 1e15 }, ...more });

test("a module is fetched once, and only when it is needed", async (t) => {
  const { page, modules, render } = await foreignPage(t);
  assert.match((await page.evaluate(() => haplab.init())).files["haplab.yaml"], /^config: /m);
  assert.deepEqual(modules, []);
  assert.equal((await render(bare("# é 😀 {{ 1 + 1 }}"))).files["haproxy.cfg"], "# é 😀 2\n");
  assert.deepEqual(modules, ["engine"]);

  const pem = generateKeyPairSync("ed25519").publicKey.export({ type: "spki", format: "pem" });
  const template = `{% key, _ := public_key_info(${JSON.stringify(pem)}) %}# {{ key["algorithm"] }}`;
  assert.equal((await render(bare(template))).files["haproxy.cfg"], "# Ed25519\n");
  await render(bare(`${template} again`));
  assert.deepEqual(modules, ["engine", "decode"]);
});

test("a failed download is tried again by the next call", async (t) => {
  const { context, render } = await foreignPage(t);
  const config = `
    watchedResources: {services: {apiVersion: v1, resources: services, indexBy: [metadata.name]}}
    haproxyConfig: {template: "# {{ services[0].metadata.name }}"}`;
  const options = { config, resources: "{apiVersion: v1, kind: Service, metadata: {name: cart}}" };
  for (const file of ["engine-*.wasm", "*/services.json"]) {
    await context.route(`**/assets/${file}`, (route) => route.abort(), { times: 1 });
    assert.equal((await render(options)).failure, "download", file);
  }
  assert.equal((await render(options)).files["haproxy.cfg"], "# cart\n");
});

test("a worker that hangs or is closed is replaced without another download", async (t) => {
  const { page, modules, render } = await foreignPage(t);
  assert.equal((await render(endless({ timeoutMs: 500 }))).failure, "timeout");
  const failures = await page.evaluate((options) => {
    const calls = [haplab.render(options), haplab.render(options)];
    setTimeout(haplab.close, 200);
    return Promise.all(calls.map((call) => call.catch((error) => error.failure)));
  }, endless());
  assert.deepEqual(failures, ["stopped", "stopped"]);
  assert.equal((await render(bare("# alive"))).files["haproxy.cfg"], "# alive\n");
  assert.deepEqual(modules, ["engine"]);
});

test("a value that contains itself, and tags nested without end, do not overflow the worker's stack", async (t) => {
  const { render } = await foreignPage(t);
  for (const [template, pattern] of [
    ['{% m := map[string]any{} %}{% m["m"] = m %}{{ sprintf("%v", m) }}', /contains itself/],
    ["{% if true %}".repeat(10_000), /200/],
    [`{{ ${"(".repeat(100_000)}1 }}`, /200/],
  ]) {
    assert.match((await render(bare(template))).diagnostics[0].message, pattern);
  }
});

test("diff gives the verdict, the moved requests and the diffs, from a module of its own", async (t) => {
  const { modules, page } = await foreignPage(t);
  const answering = (status) =>
    `defaults\n  mode http\nfrontend web\n  bind :80\n  http-request return status ${status}\n`;
  const options = bare(answering(404), { from: { config: answering(200) }, requests: "- url: http://a.test/x" });
  const { verdict, traffic, diffs, files } = await page.evaluate((given) => haplab.diff(given), options);
  assert.deepEqual([verdict, files, diffs[0].added], ["reload", undefined, 1]);
  assert.equal(traffic.moved[0].sentence, "http://a.test/x got 200, and now gets 404");
  assert.deepEqual(modules, ["engine", "compare"]);
});

test("migrate needs neither a config nor the engine", async (t) => {
  const { modules, page } = await foreignPage(t);
  const resources = "{kind: Ingress, metadata: {name: a, annotations: {haproxy.org/timeout-client: 1s}}}";
  const { counts, table } = await page.evaluate((given) => haplab.migrate(given), { resources });
  assert.deepEqual([counts, table.from, modules], [{ dropped: 1 }, "built-in", ["migration"]]);
});

test("complete is answered by the larger engine", async (t) => {
  const { modules, render } = await foreignPage(t);
  const config = `watchedResources: {all: {apiVersion: v1, resources: services, indexBy: [metadata.namespace]}}
haproxyConfig: {template: '# {{ all[0].metadata.namespace }} {{ all[0].spec.Type }}'}`;
  const resources = "{apiVersion: v1, kind: Service, metadata: {name: web}}";
  assert.equal((await render({ config, resources, complete: true })).files["haproxy.cfg"], "# default ClusterIP\n");
  assert.deepEqual(modules, ["complete"]);
});
