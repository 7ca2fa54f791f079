import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { eventually, haplab, root, site } from "./harness.js";
import { openPlayground, openTab } from "./playground.js";

const config = `watchedResources:
  secrets: {apiVersion: v1, resources: secrets, indexBy: [metadata.name]}
haproxyConfig:
  template: |
    # عربي 🙂 </script>
    # {{ b64decode(secrets[0].data.password) }}
`;
const resources = "apiVersion: v1\r\nkind: Secret\r\nmetadata: {name: db}\r\ndata: {password: aHVudGVyMg==}\r\n";
const doc = { config, resources, scenario: "steps: []\n", haproxyVersion: "3.1", namespace: "shop", tab: "trace" };

const payloadOf = (link) => JSON.parse(gunzipSync(Buffer.from(link.split("#s=")[1], "base64url")));
const fragmentOf = (payload) => `#s=${gzipSync(JSON.stringify(payload)).toString("base64url")}`;

function shared(p, pattern = /./) {
  return eventually(async () => {
    const text = await p.part("shared").inputValue();
    assert.match(text, pattern);
    return text;
  });
}

async function keptLink(p) {
  await p.press("Share");
  const redacted = await shared(p);
  await p.page.getByLabel("Keep the real values").check();
  return eventually(async () => {
    const link = await shared(p);
    assert.notEqual(link, redacted);
    return link;
  });
}

test("a link reopens byte for byte, and leaves saved work alone", async (t) => {
  const p = await openPlayground(t, { doc });
  const link = await keptLink(p);
  const { c, r, scenario, v, namespace, tab, format } = payloadOf(link);
  assert.deepEqual({ config: c, resources: r, scenario, haproxyVersion: v, namespace, tab }, doc);
  assert.equal(format, 1);

  const other = await openPlayground(t, {
    doc: { config: "haproxyConfig: {template: mine}" },
    path: new URL(link).hash,
  });
  await other.page.getByRole("tab", { name: "Trace", selected: true }).waitFor();
  assert.deepEqual(payloadOf(await keptLink(other)), payloadOf(link));
  await (await openTab(other.page.context())).shows("output", /mine/);
});

test("secrets are listed and replaced, in every form", async (t) => {
  const p = await openPlayground(t, {
    doc: { config: `${config}    # the password was swordfish\n    # hunter2\n`, resources },
  });
  await p.press("Share");
  await p.shows(
    "secrets",
    /config\.yaml:7: this comment may give away.*2 secret values to be replaced.*config\.yaml:8: a copy.*resources\.yaml:4: Secret db, data\.password.*not searched/,
  );
  await p.assertAccessible();
  const link = await shared(p);
  await p.press("Copy");
  await eventually(async () => assert.equal(await p.page.evaluate(() => navigator.clipboard.readText()), link));
  for (const [form, pattern] of [
    ["Embed", /^<div>\n<haplab-example>.*&lt;\/script&gt;.*cmVkYWN0ZWQ=.*embed\.js/s],
    ["Iframe", /^<iframe src=".*\?embed=1#s=/],
    ["Markdown", /^\[Open in haplab\].*\*\*haproxy\.cfg\*\*.*# redacted/s],
  ]) {
    await p.page.getByRole("dialog").getByRole("tab", { name: form }).click();
    assert.doesNotMatch(await shared(p, pattern), /aHVudGVyMg|hunter2/);
  }
  await p.page.getByLabel("Keep the real values").check();
  await p.shows("secrets", /2 secret values left in what you share/);
  await shared(p, /aHVudGVyMg/);
  const recipient = await openTab(p.page.context(), new URL(link).hash);
  await recipient.shows("output", /# redacted/);
  await recipient.shows("notices", /Placeholders such as "redacted" stand for 2 secret values/);
});

test("what is on screen is shared, and what is hidden is not", async (t) => {
  const bare = await openPlayground(t, { doc: { ...doc, config: "hello", bare: true } });
  await bare.press("Share");
  const { c, r, scenario } = payloadOf(await shared(bare));
  assert.deepEqual([c, r, scenario], ["hello", "", ""]);
  await bare.page.getByText("Only the template is shared").waitFor();

  const named = (name) => resources.replace("name: db", `name: ${name}`);
  const recording = {
    resources: named("edited"),
    startingResources: named("first"),
    recordedResources: named("first"),
  };
  const p = await openPlayground(t, { doc: { ...doc, ...recording } });
  await p.press("Share");
  assert.match(payloadOf(await shared(p)).r, /name: edited.*cmVkYWN0ZWQ=/s);
  await p.page.getByLabel("as the recording began").check();
  await eventually(async () => assert.match(payloadOf(await shared(p)).r, /name: first.*cmVkYWN0ZWQ=/s));
});

test("the command line and the page read each other's links", async (t) => {
  const dir = mkdtempSync(join(tmpdir(), "haplab-share"));
  t.after(() => rmSync(dir, { recursive: true }));
  const run = (...args) => execFileSync(haplab, args, { cwd: dir, encoding: "utf8", stdio: "pipe" });
  writeFileSync(join(dir, "c.yaml"), config);
  writeFileSync(join(dir, "r.yaml"), resources);
  const link = run("share", "-f", "c.yaml", "-r", "r.yaml", "--base", (await site()).url).trim();
  await (await openPlayground(t, { path: new URL(link).hash })).shows("output", /🙂 <\/script>\n?# redacted/);

  const p = await openPlayground(t, { doc });
  await p.press("Share");
  run("open", await shared(p), "--out", "out");
  const written = ["config", "resources", "scenario"].map((name) =>
    readFileSync(join(dir, "out", `${name}.yaml`), "utf8"),
  );
  assert.deepEqual(written, [config, payloadOf(link).r, doc.scenario]);
});

test("a link of every format opens", async (t) => {
  const [haptic, bare, first] = JSON.parse(
    readFileSync(join(root, "internal/host/permalink/testdata/links.json"), "utf8"),
  );
  await (await openPlayground(t, { path: haptic.link })).shows("output", /# naïve/);
  await (await openPlayground(t, { path: bare.link })).shows("output", /^2/);
  const p = await openPlayground(t, { path: first.link });
  await p.press("Share");
  const payload = payloadOf(await shared(p));
  assert.deepEqual(Object.fromEntries(Object.keys(first.state).map((key) => [key, payload[key]])), first.state);
});

test("a link that cannot be opened says why, and leaves the saved work", async (t) => {
  const sound = fragmentOf({ c: "haproxyConfig: {template: linked}", tab: "metrics" });
  const p = await openPlayground(t, { doc: { config: "haproxyConfig: {template: mine}" }, path: sound.slice(0, -6) });
  await p.page.getByText("This link is damaged").first().waitFor();
  for (const [fragment, message] of [
    [fragmentOf({ c: " ".repeat(70 * 2 ** 20) }), "input limit of 64 MiB"],
    [fragmentOf({ format: 99 }), "newer haplab"],
    ["#s", "cut short"],
  ]) {
    await p.page.goto((await site()).url + fragment);
    await p.page.getByText(message).waitFor();
  }
  await p.shows("output", /mine/);
  await p.page.goto(`${(await site()).url}${sound}).`);
  await p.shows("output", /linked/);
  await p.page.getByText('the tab "metrics"').waitFor();

  await (await openTab(p.page.context(), "?preset=all")).page.getByText(`HAPTIC's preset "all"`).waitFor();
  await (await openTab(p.page.context(), "?preset=starter")).shows("title", /Rename/);
});
