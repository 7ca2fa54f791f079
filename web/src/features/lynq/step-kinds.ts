// The steps that the page can write: what each asks for, and the scenario step that the answers make.

import type { LynqEntry, LynqField } from "../../engine/protocol";
import type { Answers, Question } from "../scenario/form";
import { fieldName, valueText } from "./wording";

/** What the questions are about: an entry as it is at the end of the timeline, and the row. */
export interface Subject {
  readonly entry: LynqEntry;
  readonly variables: readonly string[];
}

export interface StepKind {
  readonly label: string;
  /** Whether the step is about one entry. */
  readonly forEntry: boolean;
  /** A question may depend on the answers to those before it. */
  questions?(subject: Subject, answers: Answers): Question[];
  step(subject: Subject, answers: Answers): Record<string, unknown>;
}

const same = (values: readonly string[]) => values.map((value) => [value, value] as const);
const pathOf = ({ steps }: LynqField) => `$${steps.join("")}`;
const target = ({ object: { kind, namespace, name } }: LynqEntry) => ({ kind, namespace, name });

function chooseField(fields: readonly LynqField[]): Question {
  const choices = fields.map((field) => [pathOf(field), fieldName(field.labels)] as const);
  return { name: "path", label: "Field", choices };
}

function fieldAndValue(entry: LynqEntry, side: "template" | "result", answers: Answers): Question[] {
  const fields = (entry.fields ?? []).filter((field) => field[side] !== undefined);
  const value = (fields.find((field) => pathOf(field) === answers.path) ?? fields[0])?.[side];
  const initial = typeof value === "string" ? value : (valueText(value) ?? "");
  return [chooseField(fields), { name: "value", label: "New value", initial }];
}

/** The `set` of a step. A field that holds a string gets a string, and any other what the text means as JSON. */
function setting(entry: LynqEntry, side: "template" | "result", { path = "", value = "" }: Answers) {
  const old = entry.fields?.find((field) => pathOf(field) === path)?.[side];
  try {
    return { [path]: typeof old === "string" ? value : JSON.parse(value) };
  } catch {
    return { [path]: value };
  }
}

const autoscaler = "kube-controller-manager";

const policies: Record<string, readonly string[]> = {
  conflictPolicy: ["Force", "Stuck"],
  creationPolicy: ["Once", "WhenNeeded"],
  deletionPolicy: ["Retain", "Delete"],
  patchStrategy: ["merge", "replace", "apply"],
};

/** The kinds of step, by the heading that they stand under. */
export const stepKinds: Record<string, readonly StepKind[]> = {
  "The cluster": [
    {
      label: "Another manager changes a field",
      forEntry: true,
      questions: ({ entry }, answers) => [
        ...fieldAndValue(entry, "result", answers),
        {
          name: "manager",
          label: "Manager",
          initial: answers.path === "$.spec.replicas" ? autoscaler : "kubectl-edit",
          suggestions: [autoscaler, "kubectl-edit"],
        },
      ],
      step: ({ entry }, answers) => ({
        patch: { ...target(entry), set: setting(entry, "result", answers) },
        manager: answers.manager || undefined,
        subresource: answers.manager === autoscaler && answers.path === "$.spec.replicas" ? "scale" : undefined,
      }),
    },
    { label: "Someone deletes an object", forEntry: true, step: ({ entry }) => ({ delete: target(entry) }) },
    {
      label: "An object's readiness changes",
      forEntry: true,
      questions: ({ entry }) => [
        {
          name: "state",
          label: "It becomes",
          choices: [
            ["notReady", "not ready"],
            ["ready", "ready"],
          ],
          initial: entry.notReady ? "ready" : "notReady",
        },
      ],
      step: ({ entry }, { state = "ready" }) => ({ [state]: entry.id }),
    },
  ],
  "The row or the form": [
    {
      label: "A row value changes",
      forEntry: false,
      questions: ({ variables }) => [
        { name: "name", label: "Name", choices: same([...variables.filter((name) => name !== "uid"), "activate"]) },
        { name: "value", label: "New value" },
      ],
      step: (_, { name = "", value }) => ({ values: { [name]: value } }),
    },
    {
      label: "A field of the template changes",
      forEntry: true,
      questions: ({ entry }, answers) => fieldAndValue(entry, "template", answers),
      step: ({ entry }, answers) => ({ entry: { id: entry.id, set: setting(entry, "template", answers) } }),
    },
    {
      label: "A path joins ignoreFields",
      forEntry: true,
      questions: ({ entry }) => [chooseField((entry.fields ?? []).filter((field) => field.path && !field.ignoredBy))],
      step: ({ entry: { id, ignoreFields = [] } }, { path }) => ({
        entry: { id, merge: { ignoreFields: [...ignoreFields, path] } },
      }),
    },
    {
      label: "A path leaves ignoreFields",
      forEntry: true,
      questions: ({ entry }) => [{ name: "path", label: "Path", choices: same(entry.ignoreFields ?? []) }],
      step: ({ entry: { id, ignoreFields = [] } }, { path }) => ({
        entry: { id, merge: { ignoreFields: ignoreFields.filter((each) => each !== path) } },
      }),
    },
    {
      label: "A policy changes",
      forEntry: true,
      questions: (_, { policy = "" }) => [
        { name: "policy", label: "Policy", choices: same(Object.keys(policies)) },
        { name: "value", label: "New value", choices: same(policies[policy] ?? []) },
      ],
      step: ({ entry }, { policy = "", value }) => ({ entry: { id: entry.id, merge: { [policy]: value } } }),
    },
    {
      label: "An entry leaves the form",
      forEntry: true,
      step: ({ entry }) => ({ entry: { id: entry.id, remove: true } }),
    },
  ],
  Lynq: [
    { label: "Lynq reconciles", forEntry: false, step: () => ({ reconcile: {} }) },
    { label: "Lynq makes its forced resync", forEntry: false, step: () => ({ reconcile: { resync: true } }) },
    { label: "The node is deleted", forEntry: false, step: () => ({ deleteNode: true }) },
  ],
};
