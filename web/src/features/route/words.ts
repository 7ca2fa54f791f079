// How requests and their ends are written.

import type { Route, RoutePath, RouteRequest } from "../../engine/protocol";
import { yamlOf } from "../scenario/yaml";

export const labelOf = ({ method = "GET", url }: RouteRequest) => `${method} ${url}`;

export const sentence = (text: string) => `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/\.$/, "")}.`;

export const percent = (share: number) => `${Number((100 * share).toFixed(2))}%`;

export type Tone = "ok" | "info" | "warning" | "error";

export function endOf({ outcome, backend = "", status = 0 }: RoutePath): { text: string; tone: Tone } {
  if (outcome === "forward") return { text: backend, tone: "ok" };
  if (outcome === "respond") return { text: String(status), tone: status < 400 ? "info" : "warning" };
  return { text: outcome === "close" ? "closed" : "unknown", tone: "warning" };
}

const shellQuoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

/** The shortest text for the address bar that stands for a request. */
export function typedForm(request: RouteRequest): string {
  const { method, url, headers = {} } = request;
  const lines = Object.entries(headers).flatMap(([name, values]) => values.map((value) => `${name}: ${value}`));
  if (lines.length === 0) return method ? labelOf(request) : url;
  const options = [...(method ? [`-X ${method}`] : []), ...lines.map((line) => `-H ${shellQuoted(line)}`)];
  return `curl ${options.join(" ")} ${shellQuoted(url)}`;
}

/** What all ends of a route have in common, for a saved request to expect. */
function expectationOf(route: Route): Record<string, unknown> | undefined {
  const shared = (key: "outcome" | "backend" | "status" | "location") =>
    route.branches?.some((branch) => branch[key] !== route[key]) ? undefined : route[key];
  const outcome = shared("outcome");
  if (!outcome || outcome === "unknown") return undefined;
  if (outcome === "forward" && shared("backend")) return { backend: route.backend };
  return shared("status") ? { status: route.status, location: shared("location") } : { outcome };
}

/** A requests file with one more request, which expects what it gets today. */
export function withRequest(text: string, route: Route): string {
  const { url, method, headers } = route.asked;
  const single = Object.entries(headers ?? {}).map(([name, values]) => [
    name,
    values.length === 1 ? values[0] : values,
  ]);
  const fields = { url, method, headers: headers && Object.fromEntries(single), expect: expectationOf(route) };
  const lines = Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => yamlOf({ [key]: value }).slice(1, -1));
  // A list in brackets, or an indented one, is left as it is: the request begins a further document.
  const last = text.split(/^---.*/m).at(-1) ?? "";
  const continues = /^- /m.test(last) || !/^\s*[^\s#]/m.test(last);
  return `${text.trimEnd()}${continues ? "" : "\n---"}\n- ${lines.join("\n  ")}\n`.trimStart();
}
