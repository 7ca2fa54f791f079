// Files into the page and out of it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { shop } from "./documents.js";
import { haplab, program, root, scratchFolder } from "./harness.js";
import { openPlayground } from "./playground.js";

async function choose(p, files) {
  const chooser = p.page.waitForEvent("filechooser");
  await p.press("Open");
  await (await chooser).setFiles(
    Object.entries(files).map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) })),
  );
}

/** Downloads the archive and unpacks it. Gives the folder, and the names in the archive. */
async function unpack(t, p) {
  const download = p.page.waitForEvent("download");
  await p.press("Download");
  const [archive, cwd] = [await (await download).path(), scratchFolder(t)];
  const names = execFileSync("tar", ["--quoting-style=literal", "-xvzf", archive], { cwd, encoding: "utf8" });
  return { cwd: join(cwd, "haplab"), names: names.trimEnd().split("\n") };
}

test("several files open at once, each in the editor that it belongs in", async (t) => {
  const p = await openPlayground(t);
  const [ingress, ...others] = shop.resources.split("---\n");
  await choose(p, {
    "a-library.yaml": shop.config,
    "b-overrides.yaml": "maps:\n  extra.map:\n    template: merged 1\n",
    "ingress.yaml": Buffer.from(`\ufeff${ingress}`, "utf16le"),
    "others.yaml": others.join("---\n"),
    "latin.yaml": Buffer.from("a: b\nc: café\n", "latin1"),
    "map.json": JSON.stringify({ apiVersion: "v1", kind: "ConfigMap", data: { files: "a" } }, null, 2),
    "photo.png": Buffer.from([137, 80, 78, 71, 0, 0, 0, 0]),
  });
  await p.shows("output", /backend cart\n.*backend web\n {2}server web/s);
  await p.shows(
    "notices",
    /config: a-library\.yaml, b-overrides\.yaml; resources: ingress\.yaml, map\.json, others\.yaml.*latin\.yaml was not opened: in line 2, the byte 0xE9.*photo\.png was not opened/,
  );
  await p.openTab("Maps");
  await p.openTab("maps/extra.map");
  await p.shows("output", /^merged 1\n$/);
});

test("a dropped file replaces one editor's text, and what was there stays in its draft", async (t) => {
  const p = await openPlayground(t, { doc: shop });
  const dataTransfer = await p.page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "dropped.yaml"));
      return transfer;
    },
    shop.resources.replace("name: cart", "name: dropped"),
  );
  await p.part("config").dispatchEvent("drop", { dataTransfer });
  await p.shows("output", /backend dropped/);
  assert.equal(await p.text("config"), shop.config);
  await p.press("Drafts");
  await p.press("Restore");
  await p.shows("output", /backend cart/);
});

test("the archive passes haproxy -c, and its inputs render its outputs again", async (t) => {
  const p = await openPlayground(t, { doc: shop });
  const { cwd, names } = await unpack(t, p);
  assert.ok(
    ["maps/host.map", "general/503.http", "certs/site.pem", "k8s/summary.yaml"].every((name) =>
      names.includes(`haplab/${name}`),
    ),
  );
  const [, ...flags] = readFileSync(join(cwd, "README.txt"), "utf8").trim().split("\n").at(-1).trim().split(" ");
  execFileSync(program("haproxy"), flags, { cwd });
  const inputs = [
    "-f",
    "haplab-input/config.yaml",
    "-r",
    "haplab-input/resources.yaml",
    "--schema-dir",
    join(root, "schemas"),
  ];
  const rendered = execFileSync(haplab, ["render", ...inputs], { cwd, encoding: "utf8", stdio: "pipe" });
  assert.equal(readFileSync(join(cwd, "haproxy.cluster.cfg"), "utf8"), rendered);
  assert.equal(await p.part("output").textContent(), rendered);
  assert.equal(
    execFileSync(haplab, ["render"], { cwd: join(cwd, "haplab-input"), encoding: "utf8", stdio: "pipe" }),
    rendered,
  );
});

test("the archive stays inside its folder, whatever a file is called", async (t) => {
  const object = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}";
  const long = `${"ü".repeat(80)}.map`;
  const k8sResources = Object.fromEntries(
    ["../../up", "/absolute", "..\\..\\up"].map((name) => [name, { template: object }]),
  );
  const config = JSON.stringify({
    haproxyConfig: { template: "global" },
    maps: { [long]: { template: "a b" } },
    k8sResources,
  });
  const { cwd, names } = await unpack(t, await openPlayground(t, { doc: { config } }));
  assert.equal(names.filter((name) => name.startsWith("haplab/k8s/")).length, 3);
  assert.deepEqual(
    names.filter((name) => !name.startsWith("haplab/") || /\.\.|\\/.test(name)),
    [],
  );
  assert.equal(readFileSync(join(cwd, "maps", long), "utf8"), "a b\n");
});

test("the archive of the complete Ingress example passes haproxy -c, certificates and all", async (t) => {
  const { cwd } = await unpack(t, await openPlayground(t, { example: "complete-ingress" }));
  const verdict = execFileSync(program("haproxy"), ["-c", "-V", "-dr", "-f", "haproxy.cfg"], { cwd, stdio: "pipe" });
  assert.match(String(verdict), /valid/);
});
