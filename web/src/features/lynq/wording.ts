// How the Lynq tabs name and colour what a result holds.

import { type Child, h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import type { ClusterManager, LynqEntry, LynqState, LynqStep, LynqVerdict } from "../../engine/protocol";

type Tone = "ok" | "info" | "warning" | "error" | "";

export const states: Record<LynqState, { label: string; tone: Tone; meaning: string }> = {
  conflict: { label: "in conflict", tone: "error", meaning: "Lynq would change it, and another manager owns it." },
  blocked: { label: "blocked", tone: "warning", meaning: "Lynq would change it, but the whole object was refused." },
  drifted: { label: "drifted", tone: "warning", meaning: "It differs from the template, and Lynq sent nothing." },
  kept: { label: "kept", tone: "info", meaning: "A path of ignoreFields leaves it as the cluster has it." },
  synced: { label: "synced", tone: "ok", meaning: "It has the template's value." },
  removed: { label: "removed", tone: "", meaning: "The live object had it, and it is gone." },
  unmanaged: { label: "not Lynq's", tone: "", meaning: "The template does not have it, so it stays." },
};

const verdictTones: Record<LynqVerdict, Tone> = {
  created: "ok",
  applied: "ok",
  unchanged: "",
  conflict: "error",
  failed: "error",
  skipped: "warning",
  waiting: "warning",
  deleted: "",
  orphaned: "info",
  idle: "",
};

export function stateBadge(state: LynqState): HTMLElement {
  const { label, tone, meaning } = states[state];
  return h("span", { class: `badge ${tone}`, title: meaning }, label);
}

export function verdictBadges({ outcome, notReady }: LynqEntry): Child {
  return [
    outcome !== "idle" && h("span", { class: `badge ${verdictTones[outcome]}` }, outcome),
    notReady && h("span", { class: "badge warning" }, "not ready"),
  ];
}

/** The tone of what Lynq did in a step. A step of someone else's has none. */
export function stepTone({ problem, conditions = [] }: LynqStep): Tone {
  if (problem || conditions.includes("Degraded")) return "error";
  if (conditions.includes("Progressing")) return "warning";
  return conditions.length > 0 ? "ok" : "";
}

export const sentence = (text: string) => `${text.charAt(0).toUpperCase()}${clip(text.slice(1), 1000)}.`;

/** A string that could be taken for another type, or for nothing, keeps its quotes. */
export function valueText(value: unknown): string {
  const bare = typeof value === "string" && !/^(?:|true|false|null|[-+.\d]+|[[{"\s].*|.*\s)$/s.test(value);
  return bare ? value : JSON.stringify(value);
}

export const sameValue = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Labels as one name: containers[app].image. */
export const fieldName = (labels: readonly string[]) =>
  labels.map((label, index) => (index === 0 || label.startsWith("[") ? label : `.${label}`)).join("");

export function describeManager({ name, operation, subresource }: ClusterManager): string {
  return `${name} (${operation}${subresource ? `, ${subresource}` : ""})`;
}

export function clock(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
