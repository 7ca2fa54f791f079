import type { LynqEntry } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { movedPlace } from "../../kit/moved-place";
import { refuseEdit } from "../../state/state";
import type { Moment } from "./moment";
import { sameValue } from "./wording";

/** Adds a path to an entry's ignoreFields in the config text, or takes it off if it is there. */
export function togglePath(bench: Bench, { doc, result }: Moment, entry: LynqEntry, path: string): void {
  const refuse = (text: string) => bench.store.dispatch(refuseEdit(text));
  const written = result.form?.entries.find(({ id }) => id === entry.id);
  const paths = written?.ignoreFields ?? [];
  if (
    !written ||
    !sameValue(
      entry.ignoreFields ?? [],
      paths.map((each) => each.path),
    )
  ) {
    refuse("At this step the scenario has changed the entry's ignoreFields. Go to an earlier step, or add one.");
    return;
  }
  const listed = paths.find((each) => each.path === path);
  const { slot } = written;
  const change = listed ? listed.removal : slot && { ...slot, text: slot.before + JSON.stringify(path) + slot.after };
  if (change) {
    bench.applyFix({ title: path, edits: [change] }, doc);
  } else {
    bench.reveal(movedPlace(written.place, doc, bench.currentDoc()));
    refuse(`This list is written in a way that haplab does not edit. ${listed ? "Remove" : "Add"} ${path} by hand.`);
  }
}
