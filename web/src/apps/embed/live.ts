// The running example: a workbench in the frame. It saves nothing, so it cannot touch the visitor's own work.

import { button } from "../../base/ui/buttons";
import { fill } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import { sharedEngine } from "../../engine/client";
import { panels } from "../../features/panels/registry";
import { type Input, inputs, mainFile } from "../../state/doc";
import { filesOf, lengthOf } from "../../state/files";
import { initialState, notify, open, type State } from "../../state/state";
import { Store } from "../../state/store";
import { mountWorkbench } from "../workbench/workbench";
import { challenge } from "./challenge";
import { focusInput, focusOutput } from "./focus";
import type { Stage } from "./frame";

const extras = ["tabs", "resources", "tools", "provenance", "reload"];
const defaultHeight = 460;
/** The link to the playground is packed again once typing pauses. */
const pauseMs = 250;

export function goLive(stage: Stage, takeFocus: boolean): void {
  const { markup, start, area, signal } = stage;
  const { settings } = markup;
  const controls = settings.controls?.split(",").map((each) => each.trim()) ?? extras;
  for (const extra of extras) area.classList.toggle(`without-${extra}`, !controls.includes(extra));
  area.classList.toggle("with-reload", controls !== extras && controls.includes("reload"));
  area.style.setProperty("--height", `${Number(settings.height) || defaultHeight}px`);

  const has = (input: Input) =>
    input === "config" || (controls.includes("resources") && lengthOf(filesOf(start.doc, input)) > 0);
  const offered = inputs.filter((input) => has(input) || (input === "resources" && controls.includes(input)));
  const store = new Store<State>(initialState(start.doc));
  const first = offered.find((input) => input === settings.input) ?? "config";
  // The page's own block comes after the files that it builds on.
  const chosen = markup.texts.resources ? { resources: start.doc.resources.at(-1)?.name ?? "" } : {};
  const begin = () => store.dispatch((state) => ({ ...open(start.doc, start.files)(state), input: first, chosen }));
  area.classList.toggle("own-block-only", start.doc.config.length > 1 && markup.texts.config?.length === 1);
  begin();
  const bench = mountWorkbench(area, { store, engine: sharedEngine(), signal, inputs: offered, compact: true });

  const remarks = [
    start.standIn && `haplab's own example "${start.standIn}" stands in for this preset of HAPTIC's.`,
    !panels.some(({ id }) => id === start.doc.tab) &&
      `haplab has no tab "${clip(start.doc.tab, 40)}", so it shows ${mainFile}.`,
  ];
  const text = remarks.filter(Boolean).join(" ");
  if (text) store.dispatch(notify({ key: "embed", tone: "info", text }));

  const guide = () => {
    focusInput(bench, first, settings["input-focus"], takeFocus);
    focusOutput(bench, settings.focus, settings["output-focus"]);
  };
  const reset = () => {
    begin();
    guide();
  };
  fill(stage.buttons, challenge(stage, bench), button("Reset", reset));
  guide();

  let timer: ReturnType<typeof setTimeout> | undefined;
  store.watch(
    signal,
    (state) => [state.doc],
    (doc) => {
      clearTimeout(timer);
      timer = setTimeout(() => stage.link(doc), pauseMs);
    },
  );
}
