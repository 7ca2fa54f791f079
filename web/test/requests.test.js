import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, freshContext, root, site } from "./harness.js";
import { folderOf, runLive, serveFolder } from "./host.js";
import { openPlayground, openTab } from "./playground.js";

const example = "follow-a-request";
const exampleFile = (name) => readFileSync(join(root, "examples", example, name), "utf8");
const verdict = (p, pattern) =>
  eventually(async () => assert.match(await p.part("route-verdict").first().textContent(), pattern));

test("a request is drawn, leads to its lines, and follows an edit", async (t) => {
  const p = await openPlayground(t, { example });
  await p.shows("request-tally", /3 as expected/);
  await p.part("address").fill("shop.example.com/docs");
  await verdict(p, /HAProxy answers 404.*Nearest miss: the map has \/docs\/, and the path is \/docs\./);
  await p.assertAccessible();

  await p.part("suggestions").getByRole("button", { name: "http://shop.example.com/docs/" }).click();
  await verdict(p, /Goes to shop_docs, 1 server/);
  const route = p.part("route").first();
  assert.doesNotMatch(await route.textContent(), /http-request deny/);
  await route.getByText("2 rules did not apply").click();
  await route.getByText("http-request deny").waitFor();
  await route
    .locator(".route-entry")
    .last()
    .getByRole("button", { name: /config.yaml/ })
    .click();
  assert.match(await p.cursorLine("config"), /rule.host }}{{ p.path }}/);
  await route.getByRole("button", { name: "path-exact.map:3" }).click();
  await p.shows("origin", /Line 3 was written by/);

  await p.openTab("Requests");
  await p.retype("resources", "name: docs", "name: manual");
  await verdict(p, /Goes to shop_manual/);
  await p.part("address").fill("curl -X POST 'shop.example.com/<b>' --frobnicate");
  await p.shows("panel", /does not know curl's option "frobnicate"/);
});

test("a saved request is checked after every edit, and outlasts a reload and a link", async (t) => {
  const doc = { config: exampleFile("config.yaml"), resources: exampleFile("resources.yaml"), tab: "requests" };
  const p = await openPlayground(t, { doc });
  await p
    .part("address")
    .fill("curl -H 'X-Team: a' -H 'Authorization: Bearer s3cr3t-t0ken-value' shop.example.com/api/v2/x");
  await verdict(p, /Goes to shop_api-v2/);
  await p.scope.getByRole("button", { name: "Save", exact: true }).dblclick();
  await p.shows("request-tally", /1 as expected/);
  await p.openTab("requests.yaml");
  assert.match(
    await p.text("requests"),
    /^- url: .*\/api\/v2\/x"\n {2}headers: .*X-Team: a.*\n {2}expect: {backend: shop_api-v2}\n$/,
  );

  await p.openTab("haproxy.cfg");
  await p.openTab("resources.yaml");
  await p.retype("resources", "Prefix", "Exact");
  await p.shows("problems", /the backend is shop_api, not shop_api-v2/);
  await p.page.reload();
  await p.openTab("Requests");
  await p.shows("request-tally", /1 failed/);

  await p.press("Share");
  const link = await eventually(async () => (await p.part("shared").inputValue()).match(/#s=.*/)[0]);
  const other = await openTab(await freshContext(t), link);
  await other.shows("request-tally", /1 failed/);
  await other.openTab("requests.yaml");
  assert.doesNotMatch(await other.text("requests"), /s3cr3t/);
});

test("an embed follows its requests, with each branch of a split, and so does the API", async (t) => {
  const { url } = await site();
  const config = `frontend web
  mode http
  bind :80
  use_backend canary if { rand(10) lt 1 }
  default_backend stable
backend stable
  mode http
  server s 10.0.0.1:80
backend canary
  mode http
  server c 10.0.0.2:80
`;
  const html = `<!doctype html><title>Host</title><script type="module" src="${url}embed.js"></script>
    <div><haplab-example bare tab="requests"><pre>${config}</pre><pre data-role="requests">- a.test/</pre></haplab-example></div>`;
  const page = await (await freshContext(t)).newPage();
  await page.goto(await serveFolder(t, folderOf(t, { "index.html": html })));
  const p = await runLive(page);
  await verdict(p, /Goes to stable/);
  await p.scope
    .getByRole("button", { name: /10%\s*canary/ })
    .last()
    .click();
  await verdict(p, /Goes to canary/);

  const [rendered, given] = await page.evaluate(
    async ([api, config]) => {
      const { route } = await import(api);
      return [
        await route({
          config,
          bareTemplate: true,
          requests: [{ url: "http://a.test/", expect: { backend: "stable" } }],
        }),
        await route({ files: { "haproxy.cfg": config }, requests: "- http://a.test:81/" }),
      ];
    },
    [`${url}api.js`, config],
  );
  assert.deepEqual(rendered.routes[0].failures, ["for 10% of the requests, the backend is canary, not stable"]);
  assert.equal(rendered.routes[0].steps[0].template.line, 3);
  assert.equal(given.routes[0].reason, "no frontend is bound to port 81");
});
