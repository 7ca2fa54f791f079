// How the page looks in this browser. These are no work of the user's, so a storage that refuses is passed over.

import { isRecord } from "../../state/doc";
import { defaultShares } from "../../state/shares";

const key = "haplab.preferences";

const defaults = { theme: "", wrap: false, ...defaultShares };

export type Preferences = typeof defaults;

export function readPreferences(): Preferences {
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(key) ?? "");
    const valid = Object.entries(isRecord(stored) ? stored : {}).filter(
      ([name, value]) => typeof value === typeof defaults[name as keyof Preferences],
    );
    return { ...defaults, ...Object.fromEntries(valid) };
  } catch {
    return defaults;
  }
}

export function writePreferences(changed: Partial<Preferences>): void {
  try {
    localStorage.setItem(key, JSON.stringify({ ...readPreferences(), ...changed }));
  } catch {
    // The choice lasts until the page is closed.
  }
}
