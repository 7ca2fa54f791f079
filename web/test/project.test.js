// Work of several files: in the page, and followed from the disk.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { eventually, freshContext, haplab, root, scratchFolder } from "./harness.js";
import { openPlayground, Playground } from "./playground.js";

const snippet = (text) => `templateSnippets:\n  greeting:\n    template: ${text}\n`;

test("files are switched, added, renamed, ordered and removed, and places lead across them", async (t) => {
  const [kept] = JSON.parse(readFileSync(join(root, "internal/host/permalink/testdata/links.json"), "utf8")).slice(4);
  const p = await openPlayground(t, { path: kept.link });
  const { keyboard } = p.page;
  const isShown = (name) => p.page.getByRole("tab", { name: new RegExp(`^${name}`), selected: true }).waitFor();
  await p.shows("output", /^# hello/);

  await p.select("config", "greeting");
  await keyboard.press("ArrowLeft");
  await keyboard.press("F12");
  await isShown("libraries/base.yaml");
  await p.setText("config", snippet("'{{ nope }}'"));
  await p.openTab("shop.yaml");
  await p.shows("problems", /in snippet "greeting", from shop\.yaml:\d/);
  await p.part("problems").getByRole("button", { name: "libraries/base.yaml:3:19" }).click();
  await p.part("config").locator(".cm-lintRange-error").waitFor();
  await keyboard.press("ControlOrMeta+z");
  await p.lacks("problems", /nope/);

  await p.press("Add, rename or remove files");
  await p.press("Add a file");
  await keyboard.type("shop.yaml\n");
  await p.page.getByText("There is a file shop.yaml already").waitFor();
  await p.page.getByLabel("Name of file 3").fill("mine.yaml");
  await p.assertAccessible();
  await p.page.getByRole("button", { name: "Edit" }).last().click();
  await isShown("mine.yaml");
  await p.setText("config", snippet("mine"));
  await p.shows("output", /^# mine/);

  await p.page.reload();
  await p.shows("output", /^# mine/);
  await p.press("Add, rename or remove files");
  await p.page.getByRole("button", { name: "Remove this file" }).last().dblclick();
  await p.shows("output", /^# hello/);
  await p.press("Undo");
  await p.shows("output", /^# mine/);
  await p.press("Move down");
  await p.page.getByRole("button", { name: "Move down" }).nth(1).click();
  await p.shows("output", /^# hello/);
  const chooser = p.page.waitForEvent("filechooser");
  await p.press("Add from disk");
  await (await chooser).setFiles({ name: "disk.yaml", mimeType: "", buffer: Buffer.from(snippet("from disk")) });
  await p.shows("output", /^# from disk/);
});

test("serve --watch follows a project, says when it cannot, and never writes to it", async (t) => {
  const cwd = scratchFolder(t);
  const change = (name, from, to) =>
    writeFileSync(join(cwd, name), readFileSync(join(cwd, name), "utf8").replace(from, to));
  execFileSync(haplab, ["init"], { cwd });
  const server = spawn(haplab, ["serve", "--watch", "--port", "0", "--site", join(root, "dist")], { cwd });
  t.after(() => server.kill());
  const [line] = await once(createInterface(server.stdout), "line");
  const p = new Playground(await (await freshContext(t)).newPage());
  const drafts = () => p.page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("draft")).length);
  await p.page.goto(line.match(/http:\S+/)[0]);
  await p.shows("output", /backend shop_web/);

  change("config/20-snippets.yaml", "roundrobin", "leastconn");
  await p.shows("output", /balance leastconn/);
  writeFileSync(join(cwd, "config/40-more.yaml"), "templateSnippets: {routes: {template: ' # no routes'}}");
  await p.shows("output", /# no routes/);
  rmSync(join(cwd, "config/40-more.yaml"));
  await p.lacks("output", /# no routes/);
  change("haplab.yaml", "namespace: shop", "namspace: blog");
  await p.shows("notices", /haplab\.yaml:7:1: a project has no field "namspace"/);
  change("haplab.yaml", "namspace", "namespace");
  await p.shows("output", /backend blog_web/);
  await p.lacks("notices", /./);
  assert.equal(await drafts(), 0);

  await p.retype("resources", "10.244.1.12", "10.0.0.9");
  await p.page.reload();
  await p.shows("output", /10\.0\.0\.9/);
  await p.shows("notices", /do not change your files/);
  change("manifests/web.yaml", "10.244.1.12", "10.0.0.7");
  await p.shows("output", /10\.0\.0\.7/);
  await p.shows("notices", /edits that you made here are in Drafts/);
  await eventually(async () => assert.equal(await drafts(), 1));

  server.kill();
  await p.shows("notices", /does not answer/);
});
