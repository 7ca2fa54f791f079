// Reads an embed from the page: HAPTIC's <div class="pg-embed">, or <haplab-example>.
// internal/host/doctest reads the same markup for the command line. It cannot serve here, where an embed is laid out
// before any engine is downloaded, so both are tested on its testdata/blocks.json.

import { scenarioKeys } from "../../base/words";
import { fileNames, type Input, inputs, type SourceFiles } from "../../state/doc";
import type { Settings } from "../../state/settings";
import type { Files } from "../../state/state";

export const embeds = "haplab-example, .pg-embed";

export interface Markup {
  readonly settings: Settings;
  /** The texts that the page itself holds. */
  readonly texts: Partial<Record<Input, SourceFiles>>;
  readonly solution?: string | undefined;
  /** The output that `haplab docs build` wrote into the page. */
  readonly files?: Files | undefined;
  /** Whether the page shows any code before the example runs. */
  readonly showsCode: boolean;
}

/** The attributes that HAPTIC ignores beside a bare template. */
const notWhenBare = ["controls", "tab", "input", "focus", "output-focus", "input-focus"];

const scenarioKey = new RegExp(`^[{ ]*"?(?:${scenarioKeys.join("|")})"?:`, "m");

/** Also gives each child its slot: prose comes first, then the config and its output, and hints last. */
export function readMarkup(host: HTMLElement): Markup {
  const haptic = host.localName !== "haplab-example";
  const settings: Record<string, string | undefined> = haptic ? { controls: "" } : {};
  for (const { name, value } of host.attributes) settings[name.replace(/^data-/, "")] = value;
  if (haptic && "scriggo" in settings) for (const name of notWhenBare) settings[name] = "";

  const textOf = (pre: Element) => {
    const code = pre.querySelector("code") ?? pre;
    const text = (code.textContent ?? "").replace(/[ \t]+$/, "").replace(/\n$/, "");
    return haptic || !text ? text : `${text}\n`;
  };
  const inside = (pre: Element, selector: string) => {
    const around = pre.closest(selector);
    return around !== null && around !== host && host.contains(around);
  };
  const blocks = [...host.querySelectorAll("pre")].filter((pre) => !inside(pre, ".linenos"));
  const shown = blocks.filter(
    (pre) => !inside(pre, "details, .haplab-generated, .task, .pg-task, .expect, .pg-expect"),
  );
  // HAPTIC reads only highlighted blocks, and only two. So a third must look like a scenario to be one.
  const highlighted = (pre: Element) => inside(pre, ".highlight, .highlighttable");
  const own = haptic && shown.some(highlighted) ? shown.filter((pre) => highlighted(pre) || pre.dataset.role) : shown;

  const texts: Markup["texts"] = {};
  own.forEach((pre, index) => {
    const implied = haptic && index === 2 && !scenarioKey.test(textOf(pre)) ? undefined : inputs.slice(0, 3)[index];
    const role = inputs.find((input) => input === (pre.dataset.role ?? implied));
    // Beside one of HAPTIC's presets, the first block is only for display.
    if (role && !(role === "config" && "scenario" in settings)) {
      const name = pre.dataset.name ?? fileNames[role];
      texts[role] = [...(texts[role] ?? []).filter((file) => file.name !== name), { name, text: textOf(pre) }];
    }
    place(host, pre, index === 0 ? "code" : "none");
  });
  const generated = blocks.filter((pre) => pre.matches(".haplab-generated"));
  for (const pre of generated) place(host, pre, pre.matches(".haplab-output") ? "output" : "code");
  for (const details of host.querySelectorAll(":scope > :is(details, .expect, .pg-expect)")) details.slot = "after";

  const solution = blocks.find((pre) => inside(pre, "details.pg-solution, details.solution"));
  const output = generated.find((pre) => pre.dataset.file);
  return {
    settings,
    texts,
    solution: solution && textOf(solution),
    files: output && { [output.dataset.file ?? ""]: output.textContent ?? "" },
    showsCode: host.querySelector(':scope > [slot="code"]') !== null,
  };
}

/** Only a child can have a slot, so it goes to the child that the block is in. */
function place(host: HTMLElement, block: Element, slot: string): void {
  let child = block;
  while (child.parentElement && child.parentElement !== host) child = child.parentElement;
  if (child.slot !== "code") child.slot = slot;
}
