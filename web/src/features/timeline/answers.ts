// What a URL answers, as a form asks for it and as the scenario holds it.

import { clip } from "../../base/ui/format";
import type { Bench } from "../../kit/bench";
import { edit } from "../../state/state";
import { type Answers, openForm, type Question } from "../scenario/form";
import { scenarioText, withItems } from "../scenario/text";
import { notATime } from "./time";

export const answerQuestions: readonly Question[] = [
  { name: "body", label: "Body", rows: 7 },
  {
    name: "status",
    label: "Status",
    initial: "200",
    objection: (answer) => !/^[1-5]\d\d$/.test(answer.trim()) && "The status is a number from 100 to 599.",
  },
  { name: "etag", label: "ETag", placeholder: "none" },
  { name: "latency", label: "Latency", placeholder: "0s", objection: (answer) => answer !== "" && notATime(answer) },
  { name: "error", label: "Network error", placeholder: "none, or such as: connection refused" },
];

/** Leaves out what is the default. A network error stands in place of a response. */
export function answerOf(url: string, answers: Answers): Record<string, unknown> {
  const { status, etag, lastModified, latency, body, error } = answers;
  if (error?.trim()) return { url, error: error.trim(), latency: latency?.trim() || undefined };
  return {
    url,
    status: Number(status) === 200 ? undefined : Number(status),
    etag: etag || undefined,
    lastModified: lastModified || undefined,
    latency: latency?.trim() || undefined,
    body,
  };
}

export function addAnswer(bench: Bench, url: string, answers: Answers): void {
  bench.store.dispatch(edit({ scenario: withItems(scenarioText(bench), "http", [answerOf(url, answers)]) }));
}

export function askForAnswer(bench: Bench, url: string): void {
  const add = (answers: Answers) => addAnswer(bench, url, answers);
  openForm(bench, {
    title: "Add a response",
    submit: "Add the response",
    remark: `This is what ${clip(url, 300)} answers from the start. It is written into scenario.yaml.`,
    additions: { URL: [{ label: "A response", questions: () => [...answerQuestions], add }] },
  });
}
