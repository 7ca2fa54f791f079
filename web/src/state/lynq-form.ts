// The rule of internal/lynq/detect, which says why it goes by keys alone. Both are tested on the same cases.

import { hapticKeys, lynqLists } from "../base/words";

const separator = String.raw`[\s"'{}[\],]`;
const key = (names: string) => new RegExp(`(?<=^|:|${separator})(?:${names})${separator}*:`);

const haptic = key(hapticKeys.join("|"));
const kind = new RegExp(`${key("kind").source}${separator}*LynqForm(?=$|:|${separator})`);
const hub = key("hubId");
const entry = key("id|nameTemplate");
const list = key(lynqLists.join("|"));

/** Whether a text holds a LynqForm or a fragment of one. */
export function isLynqForm(text: string): boolean {
  if (haptic.test(text)) return false;
  if (kind.test(text) || hub.test(text)) return true;
  const start = text.search(list);
  return start >= 0 && entry.test(text.slice(start));
}
