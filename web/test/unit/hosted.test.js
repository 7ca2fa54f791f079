import assert from "node:assert/strict";
import { test } from "node:test";
import { hostedText } from "../../src/kit/presets";

const hosting = (bytes) => new URL(`data:text/yaml;base64,${bytes.toString("base64")}`);

test("a hosted file is read as UTF-8, without its mark", async () => {
  assert.equal(await hostedText(hosting(Buffer.from("\uFEFFname: café"))), "name: café");
});

test("a hosted file in Windows-1252 is refused, not corrupted", async () => {
  await assert.rejects(hostedText(hosting(Buffer.from("name: café", "latin1"))), /is not UTF-8/);
});
