import assert from "node:assert/strict";
import { test } from "node:test";
import { safePath } from "../../src/kit/output/archive";
import { diff } from "../../src/kit/output/diff";
import { Lines } from "../../src/kit/output/lines";

const linesOf = (list) => new Lines(list.map((line) => `${line}\n`).join(""));

test("a final newline starts no line, and every offset has its line", () => {
  const lines = new Lines("ab\n\ncde\n");
  assert.deepEqual([lines.length, lines.width, lines.at(1), lines.slice(0, 3)], [3, 3, "", "ab\n\ncde"]);
  assert.deepEqual(
    [0, 2, 3, 4, 99].map((offset) => lines.indexAt(offset)),
    [0, 0, 1, 2, 2],
  );
  assert.equal(new Lines("x\n".repeat(5000)).start(4999), 9998);
});

test("the changes of a diff turn the old text into the new", () => {
  let seed = 1;
  const below = (n) => {
    seed = (seed * 48271) % 2147483647;
    return seed % n;
  };
  const someLines = () => Array.from({ length: below(30) }, () => `line ${below(12)}`);
  for (let round = 0; round < 500; round++) {
    const [before, after] = [someLines(), someLines()];
    const patched = [...before];
    for (const { fromA, toA, fromB, toB } of diff(linesOf(before), linesOf(after)).toReversed()) {
      patched.splice(fromA, toA - fromA, ...after.slice(fromB, toB));
    }
    assert.deepEqual(patched, after);
  }
});

test("a moved line is one removal and one addition, and a diff past its limit is given up", () => {
  const [before, after] = [linesOf(["a", "b", "c", "d"]), linesOf(["b", "c", "d", "a"])];
  assert.deepEqual(diff(before, after), [
    { fromA: 0, toA: 1, fromB: 0, toB: 0 },
    { fromA: 4, toA: 4, fromB: 3, toB: 4 },
  ]);
  assert.equal(diff(before, after, 3), undefined);
});

test("a path in an archive stays inside its folder", () => {
  const paths = ["maps/a.map", "../../up", "/absolute", "C:\\a\\..\\b", ""];
  assert.deepEqual(paths.map(safePath), ["maps/a.map", "_/_/up", "absolute", "C_/a/_/b", "_"]);
});
