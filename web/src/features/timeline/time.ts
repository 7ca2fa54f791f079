// Times as scenarios and the engine's sentences write them: Go durations.

const units: Record<string, number> = { ns: 1e-6, us: 1e-3, µs: 1e-3, ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const part = /(\d+\.?\d*|\.\d+)(ns|us|µs|ms|s|m|h)/g;

/** The milliseconds of a duration, or undefined for any other text. */
export function msOf(text: string): number | undefined {
  if (text === "0") return 0;
  if (text === "" || text.length > 40 || text.replace(part, "") !== "") return undefined;
  return [...text.matchAll(part)].reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (units[unit] ?? 0), 0);
}

export function timeText(exact: number): string {
  const ms = Math.round(exact);
  if (ms > 0 && ms < 1000) return `${ms}ms`;
  const parts = { h: Math.floor(ms / 3_600_000), m: Math.floor(ms / 60_000) % 60, s: (ms % 60_000) / 1000 };
  const written = Object.entries(parts).map(([unit, amount]) => (amount > 0 ? `${amount}${unit}` : ""));
  return written.join("") || "0s";
}

export const notATime = (text: string) => msOf(text.trim()) === undefined && "Give a time such as 500ms, 10s or 1m30s.";
