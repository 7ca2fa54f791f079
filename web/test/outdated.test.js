// The page says nothing that has stopped being true, and a double click counts once.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { bare } from "./documents.js";
import { eventually, root } from "./harness.js";
import { openPlayground } from "./playground.js";
import { config, patch, resources, service, timelineDoc } from "./timeline-inputs.js";

const form = readFileSync(join(root, "examples/lynq-autoscaler/config.yaml"), "utf8");

const buttonOf = (p, name) => p.page.getByRole("button", { name }).first();

/** Two clicks at one spot, with time for the page to redraw between them, as a person's have. */
async function doubleClick(p, locator, between) {
  await locator.hover();
  await p.page.mouse.down();
  await p.page.mouse.up();
  await between();
  await p.page.mouse.down({ clickCount: 2 });
  await p.page.mouse.up({ clickCount: 2 });
}

test("a config of the other kind with an error shows nothing of the one before", async (t) => {
  const p = await openPlayground(t, { doc: { config, resources } });
  await p.setText("config", form.replace("{{", "{{ {{"));
  await p.shows("output", /Nothing is written until the errors below are mended/);
  await p.setText("config", form);
  await p.shows("output", /^Deployment default\/example-web/);
  await p.setText("config", config.replace("{% end %}", ""));
  await p.page.getByText("There is no output until the errors below are mended.").waitFor();
});

test("a click on stale output follows its template line to where that is now", async (t) => {
  const p = await openPlayground(t, { doc: { config, resources } });
  await p.setText("config", config.replace("    defaults", "    {{ broken(\n    # one\n    # two\n    defaults"));
  await p.part("stale").waitFor();
  await p.outputLine("bind :8080").click();
  await p.shows("origin", /config.yaml:18/);
  assert.match(await p.cursorLine("config"), /bind :8080/);
  await p.part("config").press("ControlOrMeta+Home");
  await p.outputLine("timeout client").click();
  await p.part("origin").getByRole("button").click();
  assert.match(await p.cursorLine("config"), /timeout client/);
});

test("the find count and the note on a download end with their cause", async (t) => {
  const p = await openPlayground(t, { doc: bare("one\none\n") });
  await p.press("Find in the output");
  await p.page.getByLabel("Text to find").fill("one");
  await buttonOf(p, "Next match").dblclick();
  await p.page.getByText("1 of 2").waitFor();
  await p.setText("config", "one\none\none\n");
  await p.page.getByText("3 matches").waitFor();
  await p.setText("config", "{{ broken");
  await p.shows("status", /Could not render/);
  await p.press("Download");
  await p.shows("notices", /no output/);
  await p.setText("config", "two");
  await p.page.getByText("No match").waitFor();
  await p.shows("notices", /^$/);
});

test("resources that a bare template would not read are not opened", async (t) => {
  const p = await openPlayground(t, { doc: bare("one") });
  const [chooser] = await Promise.all([p.page.waitForEvent("filechooser"), p.press("Open")]);
  await chooser.setFiles({ name: "web.yaml", mimeType: "text/yaml", buffer: Buffer.from(resources) });
  await p.shows("notices", /^Not opened, since a bare template does not read it: web.yaml/);
});

test("no tab waits for an engine that could not be downloaded, and Retry renders what was typed", async (t) => {
  const engineFile = "**/engine*.wasm";
  const before = (context) => context.route(engineFile, (route) => route.abort());
  const p = await openPlayground(t, { example: "debounce-burst", before, wait: false });
  await p.shows("notices", /Could not download/);
  for (const tab of ["Resources", "Timeline"]) {
    await p.page.getByRole("tablist", { name: "Output" }).getByRole("tab", { name: tab }).click();
    await p.page.getByText("the engine is not running").waitFor();
  }
  await p.openTab("haproxy.cfg");
  await p.retype("config", "mode http", "mode http # typed while the engine was missing");
  await p.part("stale").waitFor();
  await p.shows("status", /Not running/);
  await p.page.context().unroute(engineFile);
  await p.press("Retry");
  await p.shows("output", /typed while the engine was missing/);
});

test("a double click on Share, the trash, Admit or a fix acts once", async (t) => {
  const scenario = `steps:\n${patch("1s", "v: a")}${patch("2s", "v: b")}`;
  const p = await openPlayground(t, timelineDoc({ scenario }));
  const dialog = p.page.getByRole("dialog");
  await doubleClick(p, buttonOf(p, "Share"), () => dialog.waitFor());
  assert.equal(await dialog.count(), 1);
  await p.press("Close");

  await doubleClick(p, buttonOf(p, "Remove the step on line 2"), () => p.lacks("account", /1spatch/));
  await p.press("Record");
  await p.setText("resources", service("web", "random"));
  await p.shows("recording", /Service shop\/web/);
  await doubleClick(p, buttonOf(p, "Admit"), () => p.shows("account", /admit/));
  await p.openTab("scenario.yaml");
  assert.deepEqual((await p.text("scenario")).match(/v: \w}|admit/g), ["v: b}", "admit"]);

  await p.setText("config", config.replace("resources.services", "resources.servics"));
  // Two presses before the next answer, as from a key that is held.
  await p
    .part("problems")
    .locator(".fix")
    .first()
    .evaluate((fix) => [fix.click(), fix.click()]);
  assert.equal(await p.text("config"), config);
  await p.shows("notices", /^$/);
});

test("a double click on a Lynq field toggles it once", async (t) => {
  const p = await openPlayground(t, { example: "lynq-autoscaler" });
  const field = p.part("output").getByRole("button", { name: /replicas$/ });
  await doubleClick(p, field, () =>
    eventually(async () => assert.equal(await field.getAttribute("aria-pressed"), "false")),
  );
  assert.doesNotMatch(await p.text("config"), /ignoreFields:\s+- .*replicas/);
  await p.shows("notices", /^$/);
});

test("a tab whose module cannot be downloaded says so, holds up nothing else, and can try again", async (t) => {
  const later = /(compare|traffic|objects)-\w+\.wasm$/;
  const before = (context) => context.route(later, (route) => route.abort());
  const p = await openPlayground(t, { doc: { config, resources, tab: "requests" }, before });
  await p.shows("notices", /^Could not download the request tracer: the site cannot be reached/);
  await p.page.getByText("No request was followed").waitFor();
  await p.shows("problems", /The objects were not checked against their schemas/);
  await p.openTab("haproxy.cfg");
  await p.shows("notices", /^$/);
  await p.setText("resources", service("web", "random"));
  await p.press("Diff with the last render");
  await p.shows("notices", /^Could not download the part of haplab that compares outputs/);
  await p.shows("status", /Rendered/);
  await p.page.context().unroute(later);
  await p.press("Retry");
  await p.shows("output", /^\+ +balance random/m);
  await p.shows("notices", /^$/);

  await p.page.context().route("**/settings-*.js", (route) => route.abort());
  await p.press("Settings");
  await p.shows("notices", /^Settings did not work: it could not be downloaded/);
});
