import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { freshContext, root } from "./harness.js";

test("an embed takes the blocks that the command line does", async (t) => {
  const bundle = ["tool", "esbuild", "web/src/apps/embed/markup.ts", "--bundle", "--global-name=markup"];
  const page = await (await freshContext(t)).newPage();
  await page.addScriptTag({ content: execFileSync("go", bundle, { cwd: root, encoding: "utf8" }) });
  for (const { name, html, files } of JSON.parse(
    readFileSync(join(root, "internal/host/doctest/testdata/blocks.json")),
  )) {
    const found = await page.evaluate((html) => {
      document.body.innerHTML = html;
      return Object.values(markup.readMarkup(document.body.firstChild).texts).flat();
    }, html);
    assert.deepEqual(Object.fromEntries(found.map(({ name, text }) => [name, text])), files, name);
  }
});
