import assert from "node:assert/strict";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import keptLinks from "../../../internal/host/permalink/testdata/links.json";
import lynqCases from "../../../internal/lynq/detect/testdata/cases.json";
import { loadDraft } from "../../src/features/saved/drafts";
import { fragmentOf, readFragment } from "../../src/features/share/link";
import { chosenVersion, emptyDoc, readDoc, sameWork } from "../../src/state/doc";
import { inputOf, withTexts } from "../../src/state/files";
import { isLynqForm } from "../../src/state/lynq-form";

const files = (...names) => names.map((name) => ({ name, text: `# ${name} 😀\n` }));

test("data of the wrong type gives the defaults", () => {
  assert.deepEqual(
    readDoc({ config: 1, resources: [null], haproxyVersion: "9", values: { a: 1 }, bare: "yes" }),
    emptyDoc,
  );
});

test("file names are relative, and no two are the same", () => {
  const doc = readDoc({ config: files("../a.yaml"), resources: files("a.yaml") });
  assert.equal(doc.config[0].name, "a.yaml");
  assert.match(doc.resources[0].name, /^\d+\/a\.yaml$/);
  assert.equal(inputOf(doc, { file: doc.resources[0].name }), "resources");
});

test("an edit changes one file, and looking at another tab is no work", () => {
  const doc = readDoc({ config: files("a", "b"), resources: files("c") });
  const edited = withTexts(doc, [{ name: "b", text: "new" }]);
  assert.deepEqual(edited.config, [doc.config[0], { name: "b", text: "new" }]);
  assert.equal(edited.resources, doc.resources);
  assert.deepEqual([sameWork(doc, edited), sameWork(doc, { ...doc, tab: "other" })], [false, true]);
});

test("a link gives its document back, and one that is cut short says so", async () => {
  const doc = readDoc({ config: files("a", "b"), scenario: "steps: []", namespace: "shop", schemas: false });
  const fragment = await fragmentOf(doc);
  assert.deepEqual((await readFragment(fragment)).doc, doc);
  await assert.rejects(readFragment(fragment.slice(0, -20)), /cut short/);
});

test("the page recognises the forms that the command line does", () => {
  for (const { name, text, form } of lynqCases) assert.equal(isLynqForm(text), form, name);
});

test("every kept link of haplab's is written again whole, and in its own format", async () => {
  for (const { format, link, state } of keptLinks.filter((kept) => kept.format > 0)) {
    const fragment = await fragmentOf((await readFragment(link)).doc);
    const payload = JSON.parse(gunzipSync(Buffer.from(fragment.slice("#s=".length), "base64url")));
    assert.deepEqual(Object.fromEntries(Object.keys(state).map((key) => [key, payload[key]])), state);
    assert.equal(payload.format, format);
  }
});

test("work of format 1 keeps its HAProxy version, unless it says that none was chosen", async () => {
  const stored = { config: "haproxyVersion: '3.2'", haproxyVersion: "3.4" };
  assert.equal(chosenVersion((await loadDraft({ format: 1, stored })).doc), "3.4");
  assert.equal(chosenVersion((await loadDraft({ format: 2, stored })).doc), undefined);
  assert.equal(chosenVersion((await readFragment(await fragmentOf(readDoc(stored)))).doc), undefined);
});
