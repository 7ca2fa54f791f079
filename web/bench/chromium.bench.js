// Measures the real page in Chromium. It prints medians and asserts nothing about time: see docs/performance.md.

import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { freshContext, root, site } from "../test/harness.js";
import { openPlayground, Playground } from "../test/playground.js";

const workload = (...flags) =>
  execFileSync("go", ["run", "./tools/workload", ...flags], { cwd: root, encoding: "utf8", maxBuffer: 1 << 30 });

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const ms = (values) => `${Math.round(median(values))} ms`;
const megabytes = (bytes) => `${Math.round(bytes / 1e6)} MB`;

async function repeat(times, measure) {
  const values = [];
  while (values.length < times) values.push(await measure(values.length));
  return values;
}

/** Runs in the page, before its scripts. */
function instrument() {
  const afterPaint = () =>
    new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))).then(() => performance.now());
  const probe = { memoryBytes: 0, inputAt: 0, echoMs: 0, afterPaint };
  globalThis.probe = probe;
  globalThis.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", ({ data }) => {
        if (data.result?.files) probe.memoryBytes = data.memoryBytes;
      });
    }
  };
  for (const type of ["keydown", "paste"]) {
    const record = async ({ timeStamp }) => {
      probe.inputAt = timeStamp;
      probe.echoMs = (await afterPaint()) - timeStamp;
    };
    addEventListener(type, record, true);
  }
  /** Gives the time at which an output that `accepts` was painted. */
  probe.painted = (accepts) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!accepts(probe.output())) return;
        observer.disconnect();
        resolve(afterPaint());
      });
      observer.observe(document, { subtree: true, childList: true, characterData: true });
    });
  probe.output = () => document.querySelector('[data-testid="output"]')?.textContent ?? "";
}

/** The time from the key or paste that `act` causes until a changed output is painted. */
async function untilOutput({ page }, act) {
  await page.evaluate(() => {
    const before = probe.output();
    probe.waiting = probe.painted((text) => text !== before).then((at) => at - probe.inputAt);
  });
  await act();
  return page.evaluate(() => probe.waiting);
}

/** Pastes objects into a page whose engine has started, and has rendered the config without any. */
async function load(t, text, config = workload("-config", "typed")) {
  const playground = await openPlayground(t, {
    doc: { config, resources: "" },
    before: (c) => c.addInitScript(instrument),
  });
  const time = await untilOutput(playground, () => playground.setText("resources", text));
  await playground.settled();
  return { playground, time, memory: await playground.page.evaluate(() => probe.memoryBytes) };
}

const ingressName = /kind: Ingress\n[\s\S]*?(name: \S+)/;
const podName = /kind: Pod\n\s*(name: \S+)/;

/** Gives a function that types one more key into the first name of a kind, whose lines of output are in view. */
async function typist(playground, text, kind = ingressName) {
  const name = text.match(kind)[1];
  await playground.select("resources", name);
  await playground.page.keyboard.press("End");
  // Numbers count up, so that no text is ever seen twice.
  return (i) => {
    const keys = playground.page.keyboard;
    return untilOutput(playground, async () => {
      if (i > 0 && i % 20 === 0) for (let n = 0; n < 20; n++) await keys.press("Shift+ArrowLeft");
      await keys.press(i % 20 < 3 ? String(Math.floor(i / 20 / 10 ** (i % 20)) % 10) : "a");
    });
  };
}

for (const [form, flags] of [
  ["stream", []],
  ["List", ["-list"]],
]) {
  test(`first load and one edited object, as a ${form}`, async (t) => {
    const text = workload(...flags);
    const [loads, edits] = [[], []];
    for (let round = 0; round < 5; round++) {
      const { playground, time } = await load(t, text);
      loads.push(time);
      edits.push(...(await repeat(15, await typist(playground, text))));
      await playground.page.close();
    }
    const ratio = (median(loads) / median(edits)).toFixed(1);
    t.diagnostic(
      `${megabytes(text.length)}: first load ${ms(loads)}, keystroke to painted output ${ms(edits)}: 1/${ratio}`,
    );
  });
}

for (const form of ["loops", "components"]) {
  test(`a library of ${form}: first load and one edited EndpointSlice`, async (t) => {
    const [text, config] = [workload(), workload("-config", form)];
    const [loads, edits] = [[], []];
    for (let round = 0; round < 3; round++) {
      const { playground, time } = await load(t, text, config);
      loads.push(time);
      edits.push(...(await repeat(15, await typist(playground, text, podName))));
      await playground.page.close();
    }
    t.diagnostic(`first load ${ms(loads)}, keystroke to painted output ${ms(edits)}`);
  });
}

test("ten times the workload", async (t) => {
  const [small, large] = [workload(), workload("-n", "10000")];
  const rounds = await repeat(3, async () => {
    const one = await load(t, small);
    await one.playground.page.close();
    const ten = await load(t, large);
    const { page } = ten.playground;
    const type = await typist(ten.playground, large);
    const keys = await repeat(7, async (i) => ({
      output: await type(i),
      echo: await page.evaluate(() => probe.echoMs),
    }));
    const frames = await ten.playground.part("output").evaluate(async (output) => {
      const gaps = [];
      for (let last = await probe.afterPaint(); gaps.length < 60; ) {
        output.closest(".viewer").scrollTop += 300;
        const now = await probe.afterPaint();
        gaps.push(now - last);
        last = now;
      }
      return gaps;
    });
    await page.close();
    return { one, ten, keys, frames };
  });
  for (const [field, show] of [
    ["time", (value) => ms([value])],
    ["memory", megabytes],
  ]) {
    const [one, ten] = ["one", "ten"].map((size) => median(rounds.map((round) => round[size][field])));
    t.diagnostic(`${field}: ${show(one)}, then ${show(ten)}: ${(ten / one).toFixed(1)} times`);
  }
  const keys = rounds.flatMap((round) => round.keys);
  t.diagnostic(
    `keystroke to its letter ${ms(keys.map((k) => k.echo))}, to the output ${ms(keys.map((k) => k.output))}`,
  );
  t.diagnostic(`a frame of scrolling ${ms(rounds.flatMap((round) => round.frames))}`);
});

test("1,000 edits in a row", async (t) => {
  const text = workload();
  const { playground } = await load(t, text);
  const type = await typist(playground, text);
  const sizes = await repeat(10, async (hundred) => {
    await repeat(100, (i) => type(100 * hundred + i));
    return playground.page.evaluate(() => probe.memoryBytes);
  });
  t.diagnostic(`the worker's memory after each 100: ${sizes.map(megabytes).join(", ")}`);
});

for (const [network, megabits, latency] of [
  ["1.6 Mbit/s, 150 ms", 1.6, 150],
  ["10 Mbit/s, 40 ms", 10, 40],
  ["loopback", -1, 0],
]) {
  test(`cold start: ${network}`, async (t) => {
    const starts = await repeat(3, async () => {
      const context = await freshContext(t);
      await context.addInitScript(instrument);
      await context.addInitScript(() => {
        probe.shown = probe.painted((text) => text.includes("backend"));
        probe.live = probe.painted(() => probe.memoryBytes > 0);
      });
      const page = await context.newPage();
      const session = await context.newCDPSession(page);
      const throughput = megabits < 0 ? -1 : (megabits * 1e6) / 8;
      const conditions = { offline: false, latency, downloadThroughput: throughput, uploadThroughput: throughput };
      await session.send("Network.enable");
      await session.send("Network.emulateNetworkConditions", conditions);
      await page.goto((await site()).url);
      await new Playground(page).settled();
      const times = await page.evaluate(() => Promise.all([probe.shown, probe.live]));
      await page.close();
      return times;
    });
    t.diagnostic(
      `output on screen ${ms(starts.map(([shown]) => shown))}, first live render ${ms(starts.map(([, live]) => live))}`,
    );
  });
}
