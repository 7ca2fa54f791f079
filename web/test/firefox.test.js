// A smoke test in the Firefox that is installed, or the one that $FIREFOX names. Playwright drives only its own build
// and the newest, so the steps run inside the browser, on the site in a frame.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { patience, program, scratchFolder } from "./harness.js";
import { listen, plainSite } from "./servers.js";

/** Runs in Firefox, so it can use nothing from outside itself. */
async function smoke(patience) {
  let frame;
  const visit = (url) => {
    frame?.remove();
    frame = Object.assign(document.createElement("iframe"), { src: url, width: 1300, height: 800 });
    document.body.append(frame);
  };
  const find = (selector) => {
    const page = frame.contentDocument;
    return page.querySelector(selector) ?? page.querySelector("haplab-example")?.shadowRoot?.querySelector(selector);
  };
  async function shows(selector, pattern) {
    for (const deadline = Date.now() + patience; ; await new Promise((resolve) => setTimeout(resolve, 50))) {
      const element = find(selector);
      const shown = element && (element.value || element.textContent);
      if (element && pattern.test(shown)) return element;
      if (Date.now() > deadline) throw new Error(`${selector} does not show ${pattern}, but ${shown}`);
    }
  }
  const part = (name) => `[data-testid="${name}"]`;
  async function rendersTheEdit() {
    await shows(`${part("status")}[data-run="idle"]`, /Rendered/);
    await shows(part("output"), /backend shop_fox_web/);
  }

  visit("./");
  await shows(`${part("status")}[data-run="idle"]`, /Rendered/);
  const editor = await shows(part("resources"), /storefront/);
  const texts = frame.contentDocument.createTreeWalker(editor, NodeFilter.SHOW_TEXT);
  while (!texts.nextNode().data.includes("storefront"));
  // The editor takes a change of its text as typing.
  texts.currentNode.data = texts.currentNode.data.replace("storefront", "fox");
  await rendersTheEdit();
  await shows(part("saved"), /^Saved/);

  visit("./");
  await rendersTheEdit();
  (await shows("#masthead .primary", /Share/)).click();
  const link = (await shows(part("shared"), /#s=/)).value;

  visit(link);
  await shows(part("title"), /^Shared link/);
  await rendersTheEdit();
  visit(link.replace("#", "?embed=1#"));
  await rendersTheEdit();

  visit("docs/cli.html");
  const field = await shows("[type=search]", /^$/);
  field.value = "strict";
  field.dispatchEvent(new Event("input"));
  await shows(part("results"), /Continuous integration › Strict/);
  const ink = frame.contentWindow.getComputedStyle(field).color;
  return ink === "rgb(28, 36, 48)" ? "passed" : `the theme's colours do not apply: ${ink}`;
}

/** Firefox's own services must reach nothing beyond this machine. The theme is fixed as light. */
const preferences = {
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.connectivity-service.enabled": false,
  "network.captive-portal-service.enabled": false,
  "layout.css.prefers-color-scheme.content-override": 1,
};

test("Firefox renders an edit, keeps it, shares it, embeds it, and searches the manual", async (t) => {
  let report;
  const reported = new Promise((resolve) => {
    report = resolve;
  });
  const listener = await listen(t, (request, response) => text(request).then((body) => response.end(report(body))));
  const page = `<!doctype html><meta charset="utf-8"><body><script>
    (${smoke})(${patience}).catch(String).then((body) => fetch("${listener.url}", { method: "POST", mode: "no-cors", body }));
  </script>`;
  const site = await plainSite(t, "haplab/", (name, bytes) => (name === "smoke.html" ? page : bytes));

  const profile = scratchFolder(t);
  const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const firefox = spawn(
    process.env.FIREFOX ?? program("firefox-esr", "firefox"),
    ["--headless", "--no-remote", "--profile", profile, `${site.url}smoke.html`],
    { stdio: "ignore", detached: true, env: { ...process.env, HOME: profile } },
  );
  const ended = once(firefox, "exit").then(([status]) => `Firefox ended with status ${status}`);
  const outcome = await Promise.race([reported, ended, pause(5 * patience, "no answer", { ref: false })]);
  // The program may be a script that starts Firefox, so its whole group is ended.
  if (firefox.exitCode === null) process.kill(-firefox.pid, "SIGKILL");
  await ended;
  assert.equal(outcome, "passed");
});
