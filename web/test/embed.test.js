import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { eventually, freshContext, haplab, site } from "./harness.js";
import { embedded, folderOf, runLive, serveFolder } from "./host.js";
import { openPlayground, Playground } from "./playground.js";

const config = `watchedResources:
  services: {apiVersion: v1, resources: services, indexBy: [metadata.name]}
maps:
  host.map: {template: "a b\\nc d"}
haproxyConfig:
  template: |
    {% for _, s := range services %}
    backend {{ s.metadata.name }}
    {% end %}`;
const objects = "{apiVersion: v1, kind: Service, metadata: {name: cart}}";
const block = (text) => `<div class="highlight"><pre><span></span><code>${text}\n</code></pre></div>`;
const haptic = (attributes, rest = "") =>
  `<div class="pg-embed" ${attributes}>${block(config)}${block(objects)}${rest}</div>`;

/** Opens a page of another origin that holds `body`. With `build`, `haplab docs build` has gone over it. */
async function openHost(t, body, { build = false, ...options } = {}) {
  const script = `<script src="${(await site()).url}embed.js" defer></script>`;
  const dir = folderOf(t, {
    "index.html": `<!doctype html><html lang="en"><title>Docs</title>${script}<main>${body}</main>`,
  });
  if (build) execFileSync(haplab, ["docs", "build", dir]);
  const page = await (await freshContext(t, options)).newPage();
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(await serveFolder(t, dir));
  return { page, requests };
}

test("nothing heavy loads before a run, and one engine serves every example", async (t) => {
  const { page, requests } = await openHost(
    t,
    `${haptic('data-title="First &lt;b&gt;" data-difficulty="2"')}<haplab-example bare><pre>{{ 6 * 7 }}</pre></haplab-example>`,
  );
  await page.getByText("First <b>").waitFor();
  await page.getByText("★★ intermediate").waitFor();
  assert.equal(await page.getByText(objects).isVisible(), false);
  assert.deepEqual(
    requests.filter((url) => url.includes("/assets/")),
    [],
  );

  const [first, second] = [await runLive(page), await runLive(page, 1)];
  await first.shows("output", /backend cart/);
  await second.shows("output", /^42/);
  assert.equal(requests.filter((url) => /engine.*\.wasm/.test(url)).length, 1);
  assert.equal(await first.scope.getByRole("tab").count(), 2, "without controls: the config and one output");

  await second.retype("config", "7", "8");
  await second.shows("output", /^48/);
  await second.assertAccessible();
  const link = second.scope.getByRole("link", { name: "Open in playground" });
  await eventually(async () => {
    const [opened] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
    await new Playground(opened).settled();
    assert.match(await opened.getByTestId("output").textContent(), /^48/);
  });
  await second.press("Reset");
  await second.shows("output", /^42/);
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});

test("the control reload shows the verdict, and without it there is none", async (t) => {
  const { page } = await openHost(t, haptic('data-controls="reload"') + haptic(""));
  const [asked, plain] = [await runLive(page), await runLive(page, 1)];
  await asked.part("change").getByText("Edit something").waitFor();
  for (const embed of [asked, plain]) {
    await embed.retype("config", "c d", "c e");
    await embed.shows("change", /No reloadmap_set × 1/);
    assert.equal(await embed.part("change").isVisible(), embed === asked);
  }
  // It has no other tab and no toolbar.
  await asked.scope.getByRole("button", { name: /^Diff/ }).click();
  await asked.shows("output", /^\+c e/m);
  await asked.press("Back");
  await asked.scope.getByRole("tab", { name: "haproxy.cfg" }).waitFor();
  await asked.scope.getByRole("button", { name: /^Pin this output/ }).click();
  await asked.shows("change", /^No change.*with the pin/);
});

test("complete fills in what a cluster would, for that example alone and in its link", async (t) => {
  const typed = config.replace("{{ s.metadata.name }}", "{{ s.metadata.name }}_{{ s.spec.Type }}_");
  const example = (attributes) => `<div class="pg-embed" ${attributes}>${block(typed)}${block(objects)}</div>`;
  const { page } = await openHost(t, example("data-complete") + example(""));
  const [completed, plain] = [await runLive(page), await runLive(page, 1)];
  await completed.shows("output", /backend cart_ClusterIP_/);
  await plain.shows("output", /backend cart__/);
  const link = completed.scope.getByRole("link", { name: "Open in playground" });
  const [opened] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
  await new Playground(opened).shows("output", /backend cart_ClusterIP_/);
});

test("HAPTIC's attributes choose the editor, the tab and the marked lines", async (t) => {
  const { page } = await openHost(
    t,
    haptic(
      'data-controls="tabs,resources" data-input="resources" data-input-focus="cart" data-output-focus="backend"',
    ) +
      haptic('data-focus="host.map:2"') +
      haptic('data-tab="metrics" data-focus="99"'),
  );
  const first = await runLive(page);
  assert.match(await first.cursorLine("resources"), /cart/);
  await first.part("output").locator(".selected", { hasText: "backend cart" }).waitFor();
  await (await runLive(page, 1)).part("output").locator(".selected", { hasText: "c d" }).waitFor();
  const third = await runLive(page, 2);
  await third.scope.getByText('haplab has no tab "metrics"').waitFor();
  assert.equal(await third.part("output").locator(".selected").count(), 0);
});

test("a preset runs our example, or says that there is none", async (t) => {
  const { page } = await openHost(
    t,
    `<div class="pg-embed" data-scenario="ingress" data-facade="spec.watchedResources"></div>
     <div class="pg-embed" data-scenario="nginx-ingress">${block("controller: {}")}</div>`,
  );
  await eventually(async () =>
    assert.match(await page.locator(".embed-facade").first().textContent(), /^watchedResources:\n {2}\w/),
  );
  const mapped = await runLive(page);
  await mapped.scope.getByText("stands in for this preset").waitFor();
  await mapped.shows("output", /backend /);
  await embedded(page, 1).scope.getByText(`no example for HAPTIC's preset "nginx-ingress"`).waitFor();
  assert.ok(await page.getByText("controller: {}").isVisible());
});

test("a challenge knows when it is solved, and offers its solution in two steps", async (t) => {
  const solution = config.replace("backend ", "backend be_");
  const { page } = await openHost(
    t,
    haptic("", `<details class="pg-solution"><summary>S</summary>${block(solution)}</details>`),
  );
  const p = await runLive(page);
  await p.retype("config", "backend ", 'backend {{ "be_" }}');
  await p.part("solved").waitFor();
  await p.press("Reset");
  await p.part("solved").waitFor({ state: "detached" });

  await p.press("Solution");
  await p.shows("solution", /- +backend \{\{.*\+ +backend be_/s);
  await p.shows("output", /backend cart/);
  await p.press("Replace my text");
  await p.shows("output", /backend be_cart/);
});

test("styles stay on their own side, and the theme follows the host", async (t) => {
  const { page } = await openHost(
    t,
    `<style>main { letter-spacing: 9px; text-transform: uppercase } button, .button, .pane { display: none !important }
       .night { color: oklch(90% 0 0); background: black }</style>
     <p class="muted error">Prose</p>${haptic("")}`,
  );
  const p = await runLive(page);
  const style = (locator, name) => locator.evaluate((element, key) => getComputedStyle(element)[key], name);
  assert.equal(await style(p.part("output"), "letterSpacing"), "normal");
  assert.equal(await style(p.part("output"), "textTransform"), "none");
  assert.equal(await style(page.getByText("Prose"), "color"), "rgb(0, 0, 0)");
  const paper = () => style(page.locator(".embed-live"), "backgroundColor");
  assert.equal(await paper(), "rgb(255, 255, 255)");
  await page.evaluate(() => document.body.classList.add("night"));
  await eventually(async () => assert.equal(await paper(), "rgb(20, 24, 30)"));
});

test("a built page shows code and output without JavaScript", async (t) => {
  const { page } = await openHost(t, haptic(""), { build: true, javaScriptEnabled: false });
  assert.ok(await page.getByText("watchedResources:").isVisible());
  assert.equal(await page.locator(".haplab-output").textContent(), "backend cart\n");
});

test("the markup and the iframe that Share writes both run", async (t) => {
  const doc = { config: `${config}\n\n    # <b>&amp;\n`, resources: objects, haproxyVersion: "3.0" };
  const source = await openPlayground(t, { doc });
  await source.press("Share");
  let body = "";
  for (const form of ["Embed", "Iframe"]) {
    await source.page.getByRole("dialog").getByRole("tab", { name: form }).click();
    body += await eventually(async () => {
      const text = await source.part("shared").inputValue();
      assert.match(text, form === "Embed" ? /^<div>\n<haplab-example version="3.0">/ : /^<iframe/);
      return text;
    });
  }
  const { page } = await openHost(t, body);
  const inline = await runLive(page);
  assert.equal(await inline.text("config"), doc.config);
  await page.locator("iframe").scrollIntoViewIfNeeded();
  const framed = new Playground(page, page.frameLocator("iframe"));
  await framed.shows("output", /backend cart.*# <b>&amp;/s);
});

test("the manual's examples show their output at once, and run", async (t) => {
  const page = await (await freshContext(t)).newPage();
  await page.goto(`${(await site()).url}docs/index.html`);
  await page.getByRole("navigation").getByRole("link", { name: "First steps" }).click();
  await page.locator(".haplab-output", { hasText: "backend api" }).waitFor();
  await embedded(page).assertAccessible();
  const scan = await runLive(page, 1);
  await scan.retype("config", 'Fetch("shop")', 'Fetch("content")');
  await scan.shows("output", /backend blog/);
});
