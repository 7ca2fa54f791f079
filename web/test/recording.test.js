import assert from "node:assert/strict";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { eventually } from "./harness.js";
import { openPlayground } from "./playground.js";
import { patch, resources, service, timelineDoc } from "./timeline-inputs.js";

async function record(t, fields) {
  const p = await openPlayground(t, timelineDoc(fields));
  await p.press(fields?.scenario ? "Record" : "Record edits");
  await p.part("recording").waitFor();
  return p;
}

async function textOf(p, input) {
  await p.openTab(`${input}.yaml`);
  return p.text(input);
}

test("edits become apply, delete and admit steps, and the starting resources come back", async (t) => {
  const p = await record(t);
  await p.assertAccessible();
  await p.setText("resources", `# tuned\n${service("web", "leastconn")}`);
  await p.shows("recording", /delete Service shop\/api, apply Service shop\/web/);
  await p.press("Apply");
  await p.shows("account", /5sdelete Service shop\/api.*5sapply Service shop\/web/);
  await p.shows("render", /^Render #3 at 5.1s/);
  await p.shows("output", /^\+ +balance leastconn/m);

  await p.setText("resources", service("web", "nonsense"));
  await p.part("recording").getByLabel("At").fill("1m");
  await p.press("Admit");
  await p.shows("account", /1madmit Service shop\/web denied/);
  await p.press("Finish");
  assert.equal(await p.text("resources"), resources);
  assert.equal(await p.part("recording").isVisible(), false);
  assert.match(await textOf(p, "scenario"), /apply:\n {6}# tuned\n {6}apiVersion: v1/);
});

for (const [size, padding] of [
  ["small", ""],
  ["large", `# ${"x".repeat(98)}\n`.repeat(3100)],
]) {
  test(`a recording of ${size} resources outlives another tab and a reload, half-typed text included`, async (t) => {
    const start = `${resources}---\n${padding}`;
    const p = await record(t, { resources: start });
    const edited = start.replace("first", "random");
    await p.setText("resources", edited);
    await p.press("Apply");
    await p.openTab("haproxy.cfg");
    await p.setText("resources", `${edited}half: [typed`);
    await p.shows("recording", /Mend the error on line/);
    await p.shows("saved", /Saved/);
    await p.page.reload();
    await p.openTab("resources.yaml");
    await p.shows("recording", /Mend the error on line/);
    assert.equal(await p.text("resources"), `${edited}half: [typed`);

    await p.press("Finish");
    await p.press("Discard them");
    assert.equal(await p.text("resources"), start);
    await p.press("Resume recording");
    assert.equal(await p.text("resources"), `${edited}half: [typed`);
    assert.match(await textOf(p, "scenario"), /balance: random/);
  });
}

test("finishing offers to apply what is left, and moves an end that would come first", async (t) => {
  const p = await record(t, { scenario: `steps:\n${patch("2s", "v: a")}until: 3s # short\n` });
  await p.setText("resources", `${resources}---\nkind: Service\n`);
  await p.shows("recording", /needs an apiVersion, a kind and a name/);
  await p.setText("resources", `${resources}---\n${service("new")}`);
  await eventually(async () => assert.ok(await p.page.getByRole("button", { name: "Apply" }).isEnabled()));
  await p.press("Finish");
  await p.press("Apply and finish");
  await p.shows("account", /7sapply Service shop\/new +render at once/);
  assert.equal(await p.text("resources"), resources);
  assert.match(await textOf(p, "scenario"), /^until: 12s # short$/m);
});

test("lists and JSON are recorded object by object, into a scenario however it is written", async (t) => {
  const item = (name) => ({ metadata: { name, namespace: "shop", labels: { balance: "first" } } });
  const json = JSON.stringify({ apiVersion: "v1", kind: "ServiceList", items: [item("web"), item("api")] }, null, "\t");
  const bullet = (name) => `- ${service(name).trimEnd().replaceAll("\n", "\n  ")}\n`;
  const list = `apiVersion: v1\nkind: List\nitems:\n${bullet("web")}${bullet("api")}`;
  for (const [start, scenario] of [
    [json, '{"steps":[{"at":"1s","api":{}}],\n"until":"2s"}'],
    [list, "steps: [{at: 1s, api: {}}, # kept\n  ]\n"],
  ]) {
    const p = await record(t, { resources: start, scenario });
    await p.setText("resources", start.replace("first", "random"));
    await p.press("Apply");
    const told = await p.shows("account", /1sapi.*6sapply Service shop\/web +render at once/);
    assert.doesNotMatch(told, /shop\/api/);
    assert.equal((await textOf(p, "scenario")).includes("# kept"), scenario.includes("# kept"));
    await p.page.close();
  }
});

test("a link made while recording carries the starting resources and the steps", async (t) => {
  const p = await record(t);
  await p.setText("resources", service("web"));
  await p.press("Apply");
  await p.press("Share");
  const packed = await eventually(async () => (await p.part("shared").inputValue()).match(/#s=(.*)/)[1]);
  const payload = JSON.parse(gunzipSync(Buffer.from(packed, "base64url")));
  assert.equal(payload.r, resources);
  assert.match(payload.scenario, /delete/);
  assert.equal(payload.startingResources, undefined);
});

test("a recording keeps what earlier steps did, and a removed step can be applied again", async (t) => {
  const p = await record(t, { scenario: `steps:\n${patch("2s", "balance: leastconn")}` });
  await p.setText("resources", resources.replace("first}", "first, tier: gold}"));
  await p.shows("recording", /patch Service shop\/web, so that its earlier steps stand/);
  await p.press("Apply");
  await p.shows("account", /7spatch Service shop\/web +render at once: metadata.labels.tier changed,/);
  await p.shows("recording", /Edit, add or remove/);
  await p.press("Remove the step on line 3");
  await p.shows("recording", /patch Service shop\/web/);
  await p.press("Apply");
  assert.match(await textOf(p, "scenario"), /leastconn.*\n.*merge: {metadata: {labels: {tier: gold}}}/);
});

test("a recorded rename shows its diff", async (t) => {
  const p = await record(t);
  await p.setText("resources", resources.replace("name: web", "name: www"));
  await p.press("Apply");
  await p.shows("output", /^\+backend www/m);
});

test("aliases survive the recording of an item, and the removal of the step with their anchor", async (t) => {
  const item = (name, labels) => `- {apiVersion: v1, kind: Service, metadata: {name: ${name}, labels: ${labels}}}\n`;
  const list = `apiVersion: v1\nkind: List\nitems:\n${item("web", "&common {balance: first}")}`;
  const named = (at, target) => `  - {at: ${at}, redeliver: ${target}}\n`;
  const scenario = `steps:\n${named("1s", "&web {kind: Service, name: web}")}${named("2s", "*web")}`;
  const p = await record(t, { resources: list, scenario, namespace: "shop" });
  await p.setText("resources", list + item("api", "*common"));
  await p.press("Apply");
  await p.shows("output", /^\+backend api\n\+ +balance first/m);
  await p.press("Remove the step on line 2");
  await p.lacks("account", /1sredeliver/);
  await p.shows("account", /2sredeliver Service web/);
});
