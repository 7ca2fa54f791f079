import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { eventually, haplab, root, scratchFolder } from "./harness.js";
import { openPlayground, openTab } from "./playground.js";

const folder = join(root, "testdata/charts/haptic");
const run = (...args) => execFileSync(haplab, args, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] });

const values = `ingressClass:
  name: haptic
controller:
  config:
    templateSnippets:
      frontend-own:
        template: |
          # first words
`;
const shop =
  "{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: shop, namespace: web}, spec: {ingressClassName: haptic}}";
const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

/** The presets of the test chart, with its archive. */
function presets(t) {
  const out = scratchFolder(t);
  run("presets", "--chart", folder, "--out", out);
  return { out, archive: readFileSync(join(out, "haptic-0.0.1.tgz")) };
}

async function choose(p, button, files) {
  const [chooser] = await Promise.all([p.page.waitForEvent("filechooser"), p.press(button)]);
  await chooser.setFiles(files);
}

/** Counts the runs of a chart that the page asks its workers for. */
const countRuns = (context) =>
  context.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    globalThis.chartRuns = 0;
    Worker.prototype.postMessage = function (job) {
      if (job.request?.op === "runChart") globalThis.chartRuns++;
      post.call(this, job);
    };
  });

test("values are edited on a chart, which drafts keep and links name", async (t) => {
  const { archive } = presets(t);
  const p = await openPlayground(t, { before: countRuns });
  const runs = () => p.page.evaluate(() => globalThis.chartRuns);
  await choose(p, "Open", [file("cut.tgz", archive.subarray(0, 300))]);
  await p.shows("notices", /cut.tgz was not opened: .*damaged or incomplete/);
  await p.shows("title", /Rename/);

  await choose(p, "Open", [file("haptic-0.0.1.tgz", archive), file("values.yaml", values), file("shop.yaml", shop)]);
  await p.shows("output", /# first words.*backend web_shop/s);
  await p.shows("chart", /haptic 0\.0\.1/);
  const version = p.page.getByLabel("HAProxy version");
  assert.equal(await version.inputValue(), "3.2");
  await p.retype("config", "first", "other");
  await p.shows("output", /# other words/);
  await p.shows("change", /^(?!Not compared|Comparing|Edit something).*[Rr]eload/);
  assert.equal(await runs(), 1);

  await p.outputLine("timeout client").click();
  assert.match(await eventually(() => p.cursorLine("chart-file")), /timeout client/);
  await p.part("chart-file").pressSequentially("zzz");
  await p.lacks("chart-file", /zzz/);
  await p.assertAccessible();
  await p.outputLine("other words").click();
  await p.part("config").waitFor();
  assert.match(await p.cursorLine("config"), /other words/);

  await p.retype("config", "name: haptic", "nme: edge");
  await p.shows("problems", /no value ingressClass.nme.*values.yaml:2:3/s);
  await p.press("Change to name");
  await p.lacks("output", /web_shop/);
  await version.selectOption("3.4");
  await p.shows("saved", /Saved/);
  await p.page.reload();
  await p.settled();
  await p.shows("output", /# other words/);
  assert.equal(await version.inputValue(), "3.4");

  await p.press("Share");
  const link = await eventually(async () => {
    const text = await p.page.getByRole("dialog").getByRole("textbox").first().inputValue();
    assert.match(text, /#s=/);
    return text;
  });
  await p.page.getByRole("dialog").getByText("The chart is only named").waitFor();
  assert.ok(link.length < 1000, "the link holds no chart");
  const other = await openTab(p.page.context(), link.slice(link.indexOf("#")));
  await other.shows("chart", /This site does not have haptic-0\.0\.1\.tgz/);
  await choose(other, "Choose a folder", folder);
  await other.shows("output", /# other words/);
  await other.lacks("notices", /not the same chart/);
  await other.lacks("problems", /need their chart/);

  await other.setText("config", "busy: 5000000");
  await other.press("Stop the chart");
  await other.shows("notices", /Stopped/);
  await other.setText("config", values);
  await other.shows("output", /# first words/);
});

test("a site's presets and chart serve the gallery, addresses and links, and the API runs a chart", async (t) => {
  const { out, archive } = presets(t);
  const before = (context) =>
    context.route("**/presets/*", (route) =>
      route.fulfill({ path: join(out, basename(route.request().url())) }).catch(() => route.fulfill({ status: 404 })),
    );
  const p = await openPlayground(t, { path: "?preset=extend", before });
  await p.shows("output", /set-header X-Request-ID/);
  await p.press("Examples");
  await p.page.locator('[data-preset="nginx-ingress"]').click();
  await p.shows("output", /nginx annotations are on/);
  await p.press("Examples");
  await p.press("Helm chart");
  await p.press("Use haptic 0.0.1");
  await p.shows("config", /Your values for the chart/);
  await p.lacks("output", /nginx/);
  await p.press("Defaults");
  await p.shows("chart-file", /secretName: default-ssl-cert/);

  const link = run("share", "--chart", folder, "--release", "edge").trim();
  await (await openTab(p.page.context(), link.slice(link.indexOf("#")))).shows("output", /# release edge/);

  const answers = await p.page.evaluate(
    async ([bytes, values]) => {
      const api = await import("./api.js");
      const chart = Uint8Array.from(bytes);
      return Promise.all([
        api.render({ chart, values }),
        api.template({ chart, namespace: "ops" }),
        api.presets({ chart }),
        api.diff({ chart, values, from: { values: "" } }),
        api.diff({ chart, from: { values: "typo: 1" } }),
      ]);
    },
    [[...archive], values],
  );
  assert.match(answers[0].files["haproxy.cfg"], /# first words/);
  assert.equal(answers[1].manifest, run("template", "--chart", folder, "-n", "ops"));
  assert.equal(answers[2].files["all.config.yaml"], readFileSync(join(out, "all.config.yaml"), "utf8"));
  assert.match(JSON.stringify(answers[3].diffs), /\+# first words/);
  assert.equal(answers[4].diagnostics[0].message, "the old side does not render: the chart has no value typo");
});
