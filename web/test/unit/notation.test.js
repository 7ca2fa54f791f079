import assert from "node:assert/strict";
import { test } from "node:test";
import { Text } from "@codemirror/state";
import { bytes, count, duration } from "../../src/base/ui/format";
import { msOf, timeText } from "../../src/features/timeline/time";
import { markedRange, offsetOf, placeOf } from "../../src/kit/editor/positions";

test("numbers are written with their units", () => {
  assert.deepEqual(
    [count(1, "file"), count(1200, "file"), bytes(999), bytes(1_250_000), duration(2.34), duration(1500)],
    ["1 file", "1,200 files", "999 B", "1.3 MB", "2.3 ms", "1.5 s"],
  );
});

test("durations are read and written as Go does", () => {
  for (const text of ["0s", "250ms", "1.5s", "1m30s", "2h5s"]) assert.equal(timeText(msOf(text)), text);
  for (const text of ["", "5", "1d", "-1s", "1 s"]) assert.equal(msOf(text), undefined, text);
});

test("a column counts characters, and an offset UTF-16 units", () => {
  const doc = Text.of(["a", "  😀 some-word, b"]);
  assert.deepEqual(placeOf(doc, offsetOf(doc, 2, 5)), { line: 2, column: 5 });
  assert.deepEqual([offsetOf(doc, 1, 99), offsetOf(doc, 9, 1)], [1, doc.length]);
  const marked = (place) => doc.sliceString(...Object.values(markedRange(doc, place)));
  assert.deepEqual([marked({ line: 2, column: 5 }), marked({ line: 2 })], ["some-word", "😀 some-word, b"]);
});
