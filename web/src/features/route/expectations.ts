// Follows the saved requests after each render, whatever tab is open, and makes problems of the expectations that fail.

import type { Diagnostic, Route } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { modeOf } from "../../state/mode";
import { checked } from "../../state/state";
import { about } from "./question";
import { labelOf, sentence } from "./words";

const pauseMs = 200;

function problemsOf({ asked, failures = [] }: Route): Diagnostic[] {
  const message = `${asked.name ?? labelOf(asked)}: ${failures.join("; ")}`;
  return failures.length > 0 ? [{ severity: "error", class: "requests", message, ...asked.place }] : [];
}

export function checkExpectationsLive({ store, signal, engine }: Bench): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const channel = Symbol("expectations");
  signal.addEventListener("abort", () => clearTimeout(timer));
  store.watch(
    signal,
    ({ good, doc }) => [good, doc.requests],
    (good, requests) => {
      clearTimeout(timer);
      const { doc } = store.state;
      if (!good || !requests?.trim() || modeOf(doc) === "lynq") {
        if (store.state.checks.requests?.diagnostics.length)
          store.dispatch(checked("requests", { doc, diagnostics: [] }));
        return;
      }
      timer = setTimeout(async () => {
        const diagnostics = await engine.latest(channel, { ...about(good, doc), op: "route" }).then(
          (result) => result && [...result.diagnostics, ...(result.routes ?? []).flatMap(problemsOf)],
          (error: Error): Diagnostic[] => [
            {
              severity: "warning",
              class: "requests",
              message: `The saved requests were not checked. ${sentence(error.message)}`,
            },
          ],
        );
        const current = good === store.state.good && requests === store.state.doc.requests;
        if (diagnostics && current) store.dispatch(checked("requests", { doc, diagnostics }));
      }, pauseMs);
    },
  );
}
