// Completion, closing brackets, hover, signature help and go to definition, for a workbench's editors.

import type { Bench } from "../../kit/bench";
import { requestFor } from "../../kit/request";
import type { Input } from "../../state/doc";
import { withTexts } from "../../state/files";
import { modeOf } from "../../state/mode";
import { shownFile } from "../../state/state";
import { closingBrackets } from "./brackets";
import { completion } from "./completion";
import { goToDefinition } from "./definition";
import { hover } from "./hover";
import { oracle } from "./oracle";
import { signatureHelp } from "./signature";

export function assist(bench: Bench): void {
  const oracleFor = (input: Input) => {
    const file = () => shownFile(bench.store.state, input)?.name ?? "";
    return oracle(bench.engine, file, (text) => {
      const { doc } = bench.store.state;
      return modeOf(doc) === "lynq" ? undefined : requestFor(withTexts(doc, [{ name: file(), text }]));
    });
  };
  const [config, resources] = [oracleFor("config"), oracleFor("resources")];
  for (const editor of Object.values(bench.editors)) editor.extend(closingBrackets);
  bench.editors.config.extend([
    completion(config),
    hover(config),
    signatureHelp(config),
    goToDefinition(config, (place) => bench.reveal(place)),
  ]);
  bench.editors.resources.extend([completion(resources), hover(resources)]);
}
