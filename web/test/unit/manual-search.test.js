import assert from "node:assert/strict";
import { test } from "node:test";
import { search } from "../../src/apps/manual/search";

const sections = [
  { url: "prose", page: "Guide", heading: "Start", text: "Use --strict in CI.\nA restriction applies." },
  { url: "row", page: "Flags", heading: "Common", text: "--quiet · prints less\n--strict · fails on a warning" },
  { url: "heading", page: "CI", heading: "Strict", text: "It changes the status." },
  {
    url: "code",
    page: "Functions",
    heading: "Lists",
    text: `${"word ".repeat(60)}rules[*].paths (a+b) ${"more ".repeat(60)}`,
  },
];
const found = (query) => search(sections, query).map(({ section }) => section.url);

test("a heading comes before the row that defines a word, and that before a mention", () => {
  assert.deepEqual(found("STRICT"), ["heading", "row", "prose"]);
});

test("every word must be there, and is taken as it is typed", () => {
  assert.deepEqual(found('"--strict" warning'), ["row"]);
  assert.deepEqual(found("rules[*] (a+"), ["code"]);
  for (const query of ["", "  ", "\\", ".*", "strict nowhere"]) assert.deepEqual(found(query), []);
});

test("the excerpt is the best line, cut around its match", () => {
  assert.deepEqual(search(sections, "warning")[0].excerpt, ["--strict · fails on a ", "warning", ""]);
  const [before, match, after] = search(sections, "paths")[0].excerpt;
  assert.match(`${before}|${match}|${after}`, /^…(word )+rules\[\*\]\.\|paths\| .{50,150}…$/);
});
