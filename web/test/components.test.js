import { test } from "node:test";
import { openPlayground } from "./playground.js";

test("Trace counts the instances that an edit ran, and a line leads to its component and object", async (t) => {
  const p = await openPlayground(t, { example: "first-component" });
  await p.shows("instances", /3 of 3 instances ran/);
  await p.retype("resources", "9200", "9");
  await p.shows("instances", /1 of 3 instances ran.*services shop\/search changed.*backends for shop\/search/s);

  await p.openTab("Resources");
  const skipped = p.part("components").filter({ hasText: "Skipped by 1 component" });
  await skipped.locator("summary").click();
  await skipped.getByText("backends", { exact: true }).waitFor();

  await p.openTab("haproxy.cfg");
  await p.outputLine("10.96.0.11").click();
  await p.shows("origin", /written by config.yaml:\d+.*in backends for shop\/api/s);
});
