import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { haplab, root, scratchFolder } from "./harness.js";
import { openPlayground } from "./playground.js";

const ingress = (annotations) =>
  `apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata:\n  name: web\n  annotations: {${annotations}}\n`;

test("a finding leads to its line and its other occurrences, and follows an edit", async (t) => {
  const p = await openPlayground(t, { example: "from-ingress-nginx" });
  await p.shows("summary", /2 Ingresses, 8 annotations, 3 ConfigMap keys4 supported4 different2 dropped1 unknown/);
  await p.shows("summary", /haplab's own/);
  await p.press("proxy-read-timeout");
  assert.match(await p.cursorLine("resources"), /proxy-read-timeout: "120"/);
  await p.press("Next occurrence of the key");
  await p.shows("occurrences", /2 of 2/);
  assert.match(await p.cursorLine("resources"), /proxy-read-timeout: "30"/);
  await p.assertAccessible();

  await p.retype("resources", "enable-cros", "enable-cors");
  await p.shows("summary", /5 supported4 different2 droppedReview 6 keys/);
});

test("the tab waits for something to classify, and needs no render", async (t) => {
  const p = await openPlayground(t, { doc: { config: "haproxyConfig: [", resources: "# https://www.haproxy.org/\n" } });
  assert.equal(await p.page.getByRole("tab", { name: "Migration" }).count(), 0);
  await p.setText("resources", `${ingress('"haproxy.org/<b>x</b>": 1')}---\na: [\n`);
  await p.openTab("Migration");
  await p.shows("finding", /unknown<b>x<\/b>.*put it in quotes/);
  await p.shows("summary", /The report is incomplete/);
  await p.setText("resources", " ");
  await p.shows("summary", /There is no key to classify. Paste/);
});

test("a loaded chart gives the table, even while it refuses its values", async (t) => {
  const out = scratchFolder(t);
  execFileSync(haplab, ["presets", "--chart", join(root, "testdata/charts/haptic"), "--out", out], { stdio: "ignore" });
  const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
  const prefix = "nginx.ingress.kubernetes.io";
  const p = await openPlayground(t);
  const [chooser] = await Promise.all([p.page.waitForEvent("filechooser"), p.press("Open")]);
  await chooser.setFiles([
    file("haptic-0.0.1.tgz", readFileSync(join(out, "haptic-0.0.1.tgz"))),
    file("values.yaml", "ingressClass:\n  name: a/b\n"),
    file("web.yaml", ingress(`${prefix}/proxy-connect-timeout: a, ${prefix}/canary: b`)),
  ]);
  await p.openTab("Migration");
  await p.shows("summary", /1 supported1 unknown.*those of the chart haptic 0\.0\.1/);
  await p.shows("problems", /the chart refuses these values/);
});
