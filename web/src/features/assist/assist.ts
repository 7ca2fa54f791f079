// Completion, hover, signature help and go to definition, for a workbench's editors.

import type { Bench } from "../../kit/bench";
import { requestFor } from "../../kit/request";
import type { Input } from "../../state/doc";
import { modeOf } from "../../state/mode";
import { fileNames } from "../../state/state";
import { completion } from "./completion";
import { goToDefinition } from "./definition";
import { hover } from "./hover";
import { oracle } from "./oracle";
import { signatureHelp } from "./signature";

export function assist(bench: Bench): void {
  const oracleFor = (input: Input) =>
    oracle(bench.engine, fileNames[input], (text) => {
      const { doc } = bench.store.state;
      return modeOf(doc) === "lynq" ? undefined : requestFor({ ...doc, [input]: text });
    });
  const [config, resources] = [oracleFor("config"), oracleFor("resources")];
  bench.editors.config.extend([
    completion(config),
    hover(config),
    signatureHelp(config),
    goToDefinition(config, (place) => bench.reveal(place)),
  ]);
  bench.editors.resources.extend([completion(resources), hover(resources)]);
}
