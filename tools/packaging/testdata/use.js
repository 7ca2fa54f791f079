// Uses the package as a program would. It prints the render of the example that it is given, and must then end by itself.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { check, EngineError, render, simulate, validate } from "haplab";

const read = (name) => readFileSync(`${process.argv[2]}/${name}`, "utf8");
const input = { config: read("config.yaml"), resources: read("resources.yaml") };

const mistake = await render({ config: { name: "mine.txt", text: "{{ nope }}" }, bareTemplate: true });
assert.deepEqual([mistake.files, mistake.diagnostics[0].file, mistake.diagnostics[0].column], [undefined, "mine.txt", 4]);
await assert.rejects(render({ config: 7 }), TypeError);

const endless = render({ config: "{% for %}{% end %}", bareTemplate: true, limits: { steps: 1e15 }, timeoutMs: 300 });
await assert.rejects(endless, (error) => error instanceof EngineError && error.failure === "timeout");

assert.match((await check({ config: "frontend f\n  default_backend lost\n" })).diagnostics.at(-1).message, /lost/);
assert.equal((await simulate({ ...input, scenario: "steps: []" })).renders[0].cause, "initial");
const tests = "validationTests: {one: {assertions: [{type: contains, pattern: hi}]}}";
assert.equal((await validate({ config: `haproxyConfig: {template: hi}\n${tests}` })).passedTests, 1);

process.stdout.write((await render(input)).files["haproxy.cfg"]);
