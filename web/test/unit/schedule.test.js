import assert from "node:assert/strict";
import { test } from "node:test";
import { lasting, withLynqStep, withSteps } from "../../src/features/timeline/schedule";

const untilOf = (scenario) => /^until: (.*)/m.exec(scenario)?.[1];

test("an end that is written for a step cuts off no later one", () => {
  const late = "steps:\n  - {at: 5m, api: {}}\n";
  assert.equal(untilOf(lasting(late, 15_000, true)), undefined);
  assert.equal(untilOf(lasting(late, 400_000, true)), "6m45s");
  assert.equal(untilOf(withSteps(`${late}until: 2s\n`, "10s", [{ api: {} }])), "5m5s");
  assert.equal(untilOf(withSteps(`${late}until: 1h\n`, "10s", [{ api: {} }])), "1h");
});

test("a Lynq step moves an end that would come before it", () => {
  const add = (until) => untilOf(withLynqStep(`steps:\n  - {reconcile: {}}\nuntil: ${until}\n`, { deleteNode: true }));
  assert.deepEqual([add("45s"), add("10m")], ["1m30s", "10m"]);
});
