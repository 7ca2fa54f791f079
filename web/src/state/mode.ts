import type { Doc } from "./doc";
import { joined } from "./files";
import { isLynqForm } from "./lynq-form";

/** What the config editor holds, which decides what is asked of the engine and which panels show. */
export type Mode = "haptic" | "bare" | "lynq";

// The mode is asked for several times at each key, and finding it reads the whole config.
const modes = new WeakMap<Doc, Mode>();

export function modeOf(doc: Doc): Mode {
  const mode = modes.get(doc) ?? (doc.bare ? "bare" : !doc.chart && isLynqForm(joined(doc.config)) ? "lynq" : "haptic");
  modes.set(doc, mode);
  return mode;
}
