// Works out the steps that a recording's edits still need, given the steps that the scenario has already.

import type { ObjectRef, TimelineEdit } from "../../engine/protocol";
import { isRecord } from "../../state/doc";
import { dataOf } from "../scenario/data";
import { Written } from "../scenario/yaml";
import { msOf } from "./time";

type Data = Record<string, unknown>;

export interface Pending {
  readonly ref: ObjectRef;
  readonly action: "apply" | "patch" | "delete";
  /** What the step holds under its action. */
  readonly value: unknown;
  /** The object as it was written, unless it is deleted. */
  readonly text?: string | undefined;
}

const recordOf = (value: unknown): Data => (isRecord(value) ? value : {});

function patched(target: unknown, patch: unknown): unknown {
  if (!isRecord(patch)) return patch;
  const fields = new Map(Object.entries(recordOf(target)));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) fields.delete(key);
    else fields.set(key, patched(fields.get(key), value));
  }
  return Object.fromEntries(fields);
}

/** The merge patch that leads from one value to another, or undefined if they are equal. */
function patchBetween(before: unknown, after: unknown): unknown {
  if (Array.isArray(before) && Array.isArray(after) && before.length === after.length) {
    return after.some((item, index) => patchBetween(before[index], item) !== undefined) ? after : undefined;
  }
  if (!isRecord(before) || !isRecord(after)) return (before ?? null) === (after ?? null) ? undefined : (after ?? null);
  const changes = Object.keys({ ...after, ...before })
    .map((key) => [key, patchBetween(before[key], after[key])])
    .filter(([, change]) => change !== undefined);
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}

/** The steps of a scenario, in the order in which they run. */
export function stepsOf(scenario: string): Data[] {
  const { steps } = recordOf(dataOf(scenario));
  const time = (step: Data) => msOf(String(step.at)) ?? 0;
  return (Array.isArray(steps) ? steps : []).map(recordOf).sort((a, b) => time(a) - time(b));
}

/** An object as the steps leave it. */
function afterSteps(start: unknown, ref: ObjectRef, steps: readonly Data[], fallback: string): unknown {
  const isTarget = ({ kind, namespace, name }: Data) =>
    kind === ref.kind && String(name) === ref.name && (namespace || fallback) === (ref.namespace || fallback);
  return steps.reduce((object, step) => {
    const [applied, patch] = [recordOf(step.apply), recordOf(step.patch)];
    if (isTarget({ ...recordOf(applied.metadata), kind: applied.kind })) return applied;
    if (isTarget(recordOf(step.delete))) return undefined;
    return object && isTarget(patch) ? patched(object, patch.merge) : object;
  }, start);
}

/**
 * An edited object is applied as it was written. Where that would undo what an earlier step did to it, the edits
 * become a patch. `namespace` is that of objects that have none.
 */
export function pendingSteps(edits: readonly TimelineEdit[], steps: readonly Data[], namespace: string): Pending[] {
  const pending = edits.flatMap(({ ref, text, versions: [start, recorded, now] }): Pending[] => {
    const last = afterSteps(start, ref, steps, namespace);
    if (text === undefined) return last ? [{ ref, action: "delete", value: ref }] : [];
    const whole: Pending = { ref, action: "apply", value: new Written(text), text };
    if (!last) return [whole];
    const edited = (object: unknown, from: unknown) => patched(object, patchBetween(from ?? {}, now) ?? {});
    const wanted = edited(edited(last, start), recorded);
    const merge = patchBetween(last, wanted);
    if (merge === undefined) return [];
    return patchBetween(wanted, now) === undefined
      ? [whole]
      : [{ ref, action: "patch", value: { ...ref, merge }, text }];
  });
  return pending.sort((a, b) => Number(b.action === "delete") - Number(a.action === "delete"));
}
