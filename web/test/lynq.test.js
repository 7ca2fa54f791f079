import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, freshContext, root, site } from "./harness.js";
import { folderOf, runLive, serveFolder } from "./host.js";
import { openPlayground } from "./playground.js";

const read = (path) => readFileSync(join(root, path), "utf8");
const form = read("examples/lynq-autoscaler/config.yaml");
const replicas = "$.spec.replicas";
const image = "$.spec.template.spec.containers[0].image";

const row = (p, path) => p.part("output").locator(`[data-path="${path}"]`);

/** Waits until a field is in a state and its row's text matches. */
const field = (p, path, state, pattern) =>
  row(p, path)
    .and(p.page.locator(`[data-state="${state}"]`))
    .filter({ hasText: pattern })
    .waitFor();

/** Adds a step through the dialog, and waits until the timeline has `total` steps. */
async function addStep(p, total, what, answers = {}) {
  await p.press("Add a step");
  await p.page.getByLabel("What happens").selectOption(what);
  for (const [label, value] of Object.entries(answers)) await p.page.getByRole("dialog").getByLabel(label).fill(value);
  await p.press("Add the step");
  await eventually(async () => assert.equal(await p.part("steps").getByRole("listitem").count(), total));
}

test("the autoscaler story, told without writing a scenario", async (t) => {
  const fetched = [];
  const before = (context) => context.on("request", (request) => fetched.push(request.url()));
  const p = await openPlayground(t, { example: "prefix-scan", before });
  assert.ok(!fetched.some((url) => /lynq.*\.wasm/.test(url)), "the module is fetched for a HAPTIC config");

  await p.setText("resources", "# none");
  await p.setText("config", form.replace(/ +ignoreFields:\n.*\n/, ""));
  await p.shows("output", /The row has no value "version"/);
  await p.part("row").getByLabel("uid").fill("acme");
  await p.part("row").getByLabel("version").pressSequentially("1.20");
  await field(p, image, "synced", /nginx:1\.20/);

  await addStep(p, 3, "Another manager changes a field", { "New value": "5" });
  await addStep(p, 4, "A row value changes", { "New value": "1.21" });
  await addStep(p, 4, "Lynq reconciles");
  await field(p, replicas, "conflict", /355.*kube-controller-manager$/);
  await field(p, image, "blocked", /nginx:1\.21nginx:1\.20nginx:1\.20/);
  await p.settled();

  await eventually(async () => {
    if (!(await p.text("config")).includes("ignoreFields")) await p.press("replicas");
    assert.equal(await p.text("config"), form);
  });
  await field(p, replicas, "kept", /355.*kube-controller-manager.*lynq-operator/);
  await field(p, image, "synced", /nginx:1\.21nginx:1\.20nginx:1\.21/);
  await p.assertAccessible();
  await p.openTab("Lynq sends");
  await p.shows("output", /replicas: 5[\s\S]*nginx:1\.21/);
  await p.press("Create");
  await p.shows("output", /replicas: 3[\s\S]*nginx:1\.20/);

  await addStep(p, 5, "The node is deleted");
  await p.openTab("Cluster holds");
  await p.shows("output", /lynq\.sh\/orphaned: "true"[\s\S]*replicas: 5/);

  await p.page.reload();
  await p.settled();
  assert.equal(await p.part("row").getByLabel("version").inputValue(), "1.20");
  await p.openTab("Timeline");
  await p.shows("panel", /Node deleted/);
  await p.assertAccessible();
  await p.press("Remove step 5");
  await p.lacks("panel", /Node deleted/);

  await p.openTab("Fields");
  await row(p, replicas).getByRole("cell").first().click();
  await field(p, replicas, "conflict", /kube-controller-manager/);
});

test("a wildcard shows what Lynq's code would do, and its fix ends the difference", async (t) => {
  const p = await openPlayground(t, { example: "lynq-wildcard" });
  await p.shows("output", /64Mi64Mi64MiLynq's code sends 4Gi/);
  await p.press("Show 6 unchanged fields");
  await p.shows("output", /fluent-bit/);
  await p.openTab("Cluster holds");
  await p.shows("output", /64Mi/);
  await p.press("By Lynq's code");
  await p.lacks("output", /64Mi/);
  await p.press("Use one path for each place");
  await p.shows("output", /64Mi/);
  assert.match(await p.text("config"), /containers\[0\]\.resources\.limits"\n +- ".*containers\[1\]/);
});

test("a link and an embed carry the row and the steps", async (t) => {
  const scenario = read("examples/lynq-autoscaler/scenario.yaml");
  const p = await openPlayground(t, { doc: { config: form, scenario, values: { uid: "acme", version: "0.9" } } });
  await p.press("Share");
  const shared = (pattern) => eventually(async () => (await p.part("shared").inputValue()).match(pattern).input);
  const opened = await openPlayground(t, { path: new URL(await shared(/#s=/)).hash });
  await field(opened, image, "synced", /nginx:1\.21nginx:0\.9nginx:1\.21/);

  const blocks = `<pre>${form}</pre><pre data-role="scenario">${scenario}</pre>`;
  const example = `<haplab-example values='{"uid": "acme", "version": "0.9"}'>${blocks}</haplab-example>`;
  const html = `<!doctype html><script src="${(await site()).url}embed.js" defer></script>${example}`;
  const page = await (await freshContext(t)).newPage();
  await page.goto(await serveFolder(t, folderOf(t, { "index.html": html })));
  const embed = await runLive(page);
  await field(embed, image, "synced", /nginx:1\.21nginx:0\.9nginx:1\.21/);
  await embed.press("replicas");
  await field(embed, replicas, "conflict", /kube-controller-manager/);
});

test("steps are added to a scenario however it is written", async (t) => {
  const p = await openPlayground(t, { doc: { config: form, values: { uid: "a", version: "1" } } });
  await p.openTab("scenario.yaml");
  const step = "{deleteNode: true}";
  for (const [before, after] of [
    ["steps: []", `steps: [${step}]`],
    ["steps: [{reconcile: {}}] # why", `steps: [{reconcile: {}}, ${step}] # why`],
    ["steps:\n- reconcile: {} # why\nuntil: 1m", `steps:\n- reconcile: {} # why\n- ${step}\nuntil: 1m`],
    ["steps: [{at: 1m, reconcile: {}}]\nuntil: 1m", `steps: [{at: 1m, reconcile: {}}, ${step}]\nuntil: 2m`],
    ["notReady: [web]\n", `notReady: [web]\nsteps:\n  - ${step}\n`],
  ]) {
    await p.setText("scenario", before);
    await p.press("Add a step");
    await p.page.getByLabel("What happens").selectOption("The node is deleted");
    await p.press("Add the step");
    assert.equal(await p.text("scenario"), after);
  }
});

test("limits hold in the browser, and names stay text", async (t) => {
  const config = (value) => `configMaps: [{id: "<img src=x>", spec: {data: {"<b>": ${JSON.stringify(value)}}}}]`;
  const deep = (inner) => `{{ ${"(print ".repeat(190)}${inner}${")".repeat(190)} }}`;
  const recursion = (levels) =>
    `{{ define "r" }}{{ if lt . ${levels} }}{{ template "r" add1 . }}{{ else }}${deep(".")}{{ end }}{{ end }}{{ template "r" 1 }}`;
  const p = await openPlayground(t, { doc: { config: config(recursion(390)), values: { uid: "<script>" } } });
  await p.shows("output", /<script>-<img src=x>.*<b>"390"/);
  assert.equal(await p.part("output").locator("img, b, script").count(), 0);
  for (const [template, message] of [
    [recursion(100000), /depth limit/],
    ["{{ range 99999999999 }}{{ $x := add 1 2 }}{{ end }}", /step limit/],
    ['{{ $s := "a" }}{{ range 99 }}{{ $s = print $s $s }}{{ end }}', /output limit/],
    ['{{ $d := dict }}{{ set $d "d" $d }}', /contains itself/],
    ['{{ env "HOME" }}', /is refused/],
  ]) {
    await p.setText("config", config(template));
    await p.shows("problems", message);
  }
  await p.setText("config", config("well again"));
  await p.shows("output", /well again/);
});
