import assert from "node:assert/strict";
import { test } from "node:test";
import { highlighterFor } from "../../src/base/highlight/outputs";
import { templateLanguage } from "../../src/base/highlight/template";

const tokensOf = (path, line) =>
  highlighterFor(path)(line).map(({ from, to, kind }) => `${kind} ${line.slice(from, to)}`);

function templateTokens(text) {
  const tokens = [];
  templateLanguage.parser
    .parse(text)
    .iterate({ enter: ({ name, from, to }) => void tokens.push(`${name} ${text.slice(from, to)}`) });
  return tokens.slice(1);
}

test("a line of output is highlighted by its file's kind", () => {
  assert.deepEqual(tokensOf("haproxy.cfg", "healthcheck web # a"), ["section healthcheck", "name web", "comment # a"]);
  assert.deepEqual(tokensOf("haproxy.cfg", "  backend-x 5s if a#b"), ["key backend-x", "number 5s", "keyword if"]);
  assert.deepEqual(tokensOf("maps/host", "a.example web"), ["key a.example"]);
  assert.deepEqual(tokensOf("a.yaml", "- port: 80"), ["key port", "number 80"]);
  assert.deepEqual(tokensOf("a.txt", "global"), []);
});

test("a template's words are the language's own", () => {
  const tokens = templateTokens("{% var a uintptr = nil %}var");
  assert.deepEqual(
    tokens.filter((token) => /^(keyword|typeName|number)/.test(token)),
    ["keyword var", "typeName uintptr", "number nil"],
  );
});

test("a tag does not end inside braces, strings or nested comments", () => {
  const delimiters = (text) => templateTokens(text).filter((token) => token.startsWith("delimiter"));
  assert.deepEqual(delimiters('{{ []T{{1}} + "}}" }} {# {# #} {{ #}'), ["delimiter {{", "delimiter }}"]);
});
