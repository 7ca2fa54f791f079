// The steps that the form can write: what each asks for, and what the answers add to the scenario.

import { objectName } from "../../base/ui/object-name";
import type { ObjectRef } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { edit } from "../../state/state";
import { type Addition, type Answers, openForm, type Question } from "../scenario/form";
import { isOneMapping } from "../scenario/syntax";
import { scenarioText, withSetting } from "../scenario/text";
import { Written } from "../scenario/yaml";
import { answerOf, answerQuestions } from "./answers";
import { lasting, nextTime, withSteps } from "./schedule";
import { sessionOf } from "./session";
import { msOf, notATime } from "./time";

const objectPattern = /^(\S+) +(?:([^\s/]+)\/)?(\S+)$/;

function targetOf({ object = "" }: Answers): Omit<ObjectRef, "name"> & { name?: string } {
  const [, kind, namespace, name] = objectPattern.exec(object.trim()) ?? [];
  return { kind, namespace, name };
}

/** Offers the objects of the resources and of earlier steps: in a menu while all are known, else as suggestions. */
function objectQuestion(bench: Bench): Question {
  const explain = bench.store.state.answer?.result.explain;
  const applied = sessionOf(bench).state.story?.steps.filter(({ action }) => action === "apply") ?? [];
  const given = explain?.objects.filter(({ kind, name }) => kind && name).map(objectName) ?? [];
  const names = [...new Set([...given, ...applied.map(({ subject }) => subject)])];
  const question = { name: "object", label: "Object" };
  if (explain && explain.total <= explain.objects.length) {
    return { ...question, choices: names.map((name) => [name, name]) };
  }
  const objection = (answer: string) => !objectPattern.test(answer.trim()) && "Name it as Kind namespace/name.";
  return { ...question, suggestions: names, placeholder: "Ingress shop/web", objection };
}

/** A pasted manifest often has the marks of a document around it, which cannot stand in a step. */
const unmarked = (text = "") =>
  text.replace(/^((?:\s*#.*\n)*)\s*---(?=\s)[ \t]*\n?/, "$1").replace(/\n(?:---|\.\.\.)\s*$/, "");

function yamlQuestion(name: string, label: string, placeholder: string): Question {
  const objection = (answer: string) => !isOneMapping(unmarked(answer)) && `${label} must be one YAML mapping.`;
  return { name, label, placeholder, rows: 7, objection };
}

function required(name: string, label: string, initial: string, suggestions?: string[]): Question {
  return { name, label, initial, suggestions, objection: (answer) => answer.trim() === "" && `${label} is empty.` };
}

export function askForStep(bench: Bench): void {
  const write = (scenario: string) => bench.store.dispatch(edit({ scenario }));
  const at = { name: "at", label: "At", initial: nextTime(scenarioText(bench)), objection: notATime };
  const scenarioWith = (answers: Answers, step: Record<string, unknown>) =>
    withSteps(scenarioText(bench), (answers.at ?? "").trim(), [step]);
  const step = (label: string, asked: Question[], of: (answers: Answers) => Record<string, unknown>): Addition => ({
    label,
    questions: () => [at, ...asked],
    add: (answers) => write(scenarioWith(answers, of(answers))),
  });
  const setting = (label: string, name: string, question: string, initial: string): Addition => ({
    label,
    questions: () => [{ name, label: question, initial, objection: notATime }],
    add: (answers) => write(withSetting(scenarioText(bench), name, (answers[name] ?? "").trim())),
  });

  const object = objectQuestion(bench);
  const whole = yamlQuestion(
    "whole",
    "Object",
    "apiVersion: v1\nkind: Service\nmetadata: {namespace: shop, name: web}",
  );
  const merge = yamlQuestion("merge", "Merge patch", "metadata:\n  labels: {tier: gold, old: null}");
  const spec = yamlQuestion("spec", "Part of the spec", "dataplane:\n  minDeploymentInterval: 10s");
  const lanes = sessionOf(bench).state.story?.chart.urls ?? [];
  const urls = lanes.map(({ url }) => url);
  const http: Addition = {
    label: "A URL gives another answer",
    questions: () => [at, required("url", "URL", urls[0] ?? "", urls), ...answerQuestions],
    add(answers) {
      const url = (answers.url ?? "").trim();
      const scenario = scenarioWith(answers, { http: answerOf(url, answers) });
      // Only the next refresh sees the new answer, and a timeline would end before it.
      const interval = lanes.find((lane) => lane.url === url)?.intervalMs;
      write(interval ? lasting(scenario, (msOf((answers.at ?? "").trim()) ?? 0) + interval, true) : scenario);
    },
  };

  openForm(bench, {
    title: "Add a step",
    submit: "Add the step",
    remark: "It is written into scenario.yaml, where you can change it.",
    additions: {
      Objects: [
        step("An object is patched", [object, merge], (answers) => ({
          patch: { ...targetOf(answers), merge: new Written(unmarked(answers.merge)) },
        })),
        step("An object is created or replaced", [whole], ({ whole }) => ({ apply: new Written(unmarked(whole)) })),
        step("An object is deleted", [object], (answers) => ({ delete: targetOf(answers) })),
        step("An object is delivered again", [object], (answers) => ({ redeliver: targetOf(answers) })),
        step("The webhook is asked about an object", [whole], ({ whole }) => ({ admit: new Written(unmarked(whole)) })),
      ],
      "Around the controller": [
        http,
        step("API reads begin to fail", [required("error", "Error", "connection refused")], ({ error }) => ({
          api: { error },
        })),
        step("API reads work again", [], () => ({ api: {} })),
        step(
          "HAProxy refuses deployments",
          [
            required("error", "Error", "cannot bind socket"),
            { name: "matching", label: "That contain", placeholder: "anything" },
          ],
          ({ error, matching }) => ({ haproxy: { error, matching: matching || undefined } }),
        ),
        step("HAProxy takes deployments again", [], () => ({ haproxy: {} })),
        step("The config changes", [spec], ({ spec }) => ({ config: new Written(unmarked(spec)) })),
      ],
      Time: [
        setting("The timeline runs on", "until", "Until", "10m"),
        setting("Renders take time", "renderTime", "Each takes", "50ms"),
      ],
    },
  });
}
