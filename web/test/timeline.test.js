import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "./harness.js";
import { openPlayground } from "./playground.js";
import { patch, timelineDoc } from "./timeline-inputs.js";

const lane = (p, name) => p.part("lane").filter({ hasText: name });
const row = (p, text) => p.part("account").getByRole("button", { name: text }).first();
const openView = (p, name) => p.part("panel").getByRole("tab", { name }).click();
const picked = (p, pattern) =>
  eventually(async () => assert.match(await p.part("chart").getAttribute("aria-valuetext"), pattern));

/** The horizontal centres of what a selector finds in a lane. */
const centres = (within, selector) =>
  within
    .locator(selector)
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect()).map(({ left, width }) => left + width / 2));

const burst = (start) => [0, 30, 60, 150, 400].map((ms) => patch(`${start + ms}ms`, `v: v${ms}`)).join("");

test("a burst shows its changes, debounce windows and renders, and pacing apart", async (t) => {
  const p = await openPlayground(t, { example: "debounce-burst" });
  await p.shows("totals", /renders and 3 reloads in 10s/);
  const watch = p.part("lane").first();
  assert.equal(await watch.locator(".dot").count(), 6);
  assert.ok((await watch.getByTitle(/^Debounce window/).count()) > 1);
  assert.equal(await watch.getByTitle(/^Pacing/).count(), 0);
  assert.equal(
    await lane(p, "Deployments")
      .getByTitle(/^Pacing/)
      .count(),
    1,
  );

  await watch.locator(".dot").nth(1).click();
  await picked(p, /^4.3s, patch .*when the debounce ends/);
  await p.shows("render", /Still render #2; this step waits for #3/);
  await p.shows("details", /does not change at this moment/);
  await p.part("render").getByRole("button").click();
  await p.shows("output", /^-.*10\.42\.0\.1/m);
  await openView(p, "Output");
  await p.shows("output", /^defaults/m);
  await p.lacks("output", /10\.42\.0\.1/);

  await p.part("account").getByRole("button", { name: "line 10", exact: true }).click();
  assert.match(await p.cursorLine("scenario"), /at: 4300ms/);
});

test("a burst of 400 ms is legible alone, and within ten minutes", async (t) => {
  const p = await openPlayground(t, timelineDoc({ scenario: `steps:\n${burst(0)}` }));
  const assertApart = async () => {
    const xs = await centres(lane(p, "services"), ".dot");
    assert.equal(xs.length, 5);
    assert.ok(xs.slice(1).every((x, index) => x - xs[index] >= 10));
  };
  await p.shows("totals", /in 400ms/);
  await assertApart();
  await p.openTab("scenario.yaml");
  await p.setText("scenario", `steps:\n${burst(200_000)}until: 10m\n`);
  await p.shows("totals", /in 10m/);
  await assertApart();

  await p.press("Fold");
  assert.equal((await centres(lane(p, "services"), ".dot")).length, 1);
  await lane(p, "services").locator(".dot").click();
  await picked(p, /^3m20s, patch/);
  for (let times = 0; times < 9; times++) await p.page.keyboard.press("+");
  await assertApart();
});

test("the keyboard walks through the moments, and the stores are those of each", async (t) => {
  const remove = "  - {at: 5s, delete: {kind: Service, namespace: shop, name: api}}\n";
  const p = await openPlayground(t, timelineDoc({ scenario: `steps:\n${patch("9s", "balance: random")}${remove}` }));
  await openView(p, "Stores");
  await p.part("chart").focus();
  await p.page.keyboard.press("Home");
  await picked(p, /^0s, render #1/);
  await p.shows("details", /2 objects.*shop\/api.*shop\/web/);
  await p.page.keyboard.press("PageDown");
  await picked(p, /^5s, delete Service shop\/api/);
  await p.shows("details", /1 object.*shop\/apiremoved/);
  await p.page.keyboard.press("ArrowRight");
  await picked(p, /^5s, render #2/);
  await p.lacks("details", /shop\/api/);

  await row(p, /patch Service/).click();
  await p.shows("details", /shop\/webupdated/);
  await p.page.keyboard.press("ArrowDown");
  assert.match(await p.page.locator(":focus").textContent(), /render #3/);
  await p.openTab("Trace");
  await p.openTab("Timeline");
  await picked(p, /^9s, render #3/);
});

test("thousands of events draw a bounded page, and each can be reached", async (t) => {
  const steps = Array.from({ length: 1500 }, (_, index) => patch(`${200 * (index + 1)}ms`, `v: v${index}`));
  const p = await openPlayground(t, timelineDoc({ scenario: `steps:\n${steps.join("")}` }));
  await p.shows("totals", /1,506 renders/);
  assert.ok((await p.part("chart").locator("*").count()) < 600);
  assert.ok((await lane(p, "Renders").locator(".tl-crowd").count()) > 20);
  assert.equal(await p.part("account").locator(".tl-row").count(), 200);
  await p
    .part("account")
    .getByRole("button", { name: /later moments/ })
    .click();
  assert.equal(await p.part("chart").getAttribute("aria-valuenow"), "201");
  await p.page.keyboard.press("End");
  assert.match(await p.page.locator(":focus").textContent(), /5m.*render #1506/);
});

test("API reads, verdicts, events and the counter are shown", async (t) => {
  let p = await openPlayground(t, { example: "on-demand-secrets" });
  await row(p, /render #1/).click();
  await openView(p, "API reads");
  await p.shows("details", /1 API read, 0 cache hits.*shop\/shop-tls/);
  await p.page.close();

  p = await openPlayground(t, { example: "admission-denied" });
  await p.shows("account", /denied, because the render fails/);
  const verdicts = await p.part("account").locator(".step .badge").allTextContents();
  assert.deepEqual(verdicts, ["denied", "denied", "allowed"]);
  assert.equal(await lane(p, "Admission").locator(".dot.error").count(), 2);
  await p.page.close();

  p = await openPlayground(t, { example: "blocklist" });
  await p.shows("counter", /haptic_http_content_rejected_total 1/);
  await lane(p, "Events").locator(".diamond").click();
  await picked(p, /HTTPContentRejected/);
  await openView(p, "Stores");
  assert.doesNotMatch(await p.shows("details", /192\.0\.2\.7/), /back soon|203\.0\.113/);
});

test("a scenario that breaks keeps the last timeline, and points at its mistake", async (t) => {
  const p = await openPlayground(t, timelineDoc({ scenario: `steps:\n${patch("5s", "v: a")}` }));
  await p.shows("totals", /2 renders/);
  await p.openTab("scenario.yaml");
  await p.setText("scenario", "steps: [{at: soon}]");
  await p.shows("problems", /at must be a duration/);
  await p.part("panel").getByText("Stale").waitFor();
  await p.shows("account", /patch Service shop\/web/);
});

test("the form writes every kind of step, and refuses a bad answer", async (t) => {
  const p = await openPlayground(t, timelineDoc());
  await p.shows("panel", /See what triggers a render/);
  const dialog = p.page.getByRole("dialog");
  const field = (name) => dialog.getByLabel(new RegExp(`^${name}`));
  await p.press("Add a step");
  await field("Merge patch").fill("metadata: [");
  await p.press("Add the step");
  assert.match(await dialog.getByRole("alert").textContent(), /must be one YAML mapping/);
  await p.assertAccessible();
  await p.press("Close");

  const object = {
    Object: "---\napiVersion: v1\nkind: Service\nmetadata: {namespace: shop, name: new, labels: {balance: x}}",
  };
  for (const [kind, answers, outcome] of [
    [
      "An object is patched",
      { "Merge patch": "metadata:\n  labels: {balance: random}" },
      /^5s, patch .*render at once/,
    ],
    ["An object is delivered again", {}, /^10s, redeliver .*no render/],
    ["The webhook is asked about an object", object, /^15s, admit .*denied/],
    ["An object is created or replaced", object, /^20s, apply Service shop\/new/],
    ["An object is deleted", { At: "1m" }, /^1m, delete Service shop\/web/],
    ["A URL gives another answer", { URL: "https://a.example/", Body: "a\nb\n" }, /^1m5s, http https/],
    ["A URL gives another answer", { At: "1s", URL: "https://a.example/", Network: "reset" }, /^1s, http https/],
    ["API reads begin to fail", {}, /^1m10s, api .*a render fails/],
    ["API reads work again", {}, /answers again/],
    ["HAProxy refuses deployments", { "That contain": "web" }, /refuses a deployment that contains "web"/],
    ["HAProxy takes deployments again", {}, /takes deployments again/],
    ["The config changes", { "Part of": "dataplane: {minDeploymentInterval: 9s}" }, /the config changed/],
  ]) {
    await p.press("Add a step");
    await field("What happens").selectOption(kind);
    for (const [name, value] of Object.entries(answers)) await field(name).fill(value);
    await p.press("Add the step");
    await picked(p, outcome);
  }
  await p.press("Add a step");
  await field("What happens").selectOption("The timeline runs on");
  await p.press("Add the step");
  await p.shows("totals", /in 10m/);
  await p.press("Remove the step on line 2");
  await p.lacks("account", /patch Service/);
});

for (const [colorScheme, viewport] of [
  ["light", { width: 1400, height: 900 }],
  ["dark", { width: 1400, height: 900 }],
  ["light", { width: 390, height: 800 }],
  ["dark", { width: 390, height: 800 }],
]) {
  test(`the timeline is accessible and fits, ${colorScheme} at ${viewport.width} pixels`, async (t) => {
    const p = await openPlayground(t, { example: "blocklist", colorScheme, viewport });
    await p.shows("totals", /renders/);
    await p.assertAccessible();
    await openView(p, "Stores");
    await p.press("Record");
    await p.part("recording").waitFor();
    await p.assertAccessible();
    assert.ok(await p.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

    await p.openTab("scenario.yaml");
    await p.setText("scenario", "# nothing");
    await p.part("urls").waitFor();
    await p.assertAccessible();
  });
}
