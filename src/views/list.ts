import { spend } from "../core/quantities.ts";
import type { Summary } from "./summary.ts";

const localTime = (iso: string): string => {
  const date = new Date(iso);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
};

export function listLines(runs: Summary[]): string[] {
  const rows = [
    ["RUN", "STARTED", "STATUS", "ROUNDS", "SPENT", "GOAL"],
    ...runs.map(({ run, started, status, reason, accepted, rounds, usage, title }) => [
      run,
      localTime(started),
      accepted ? "accepted" : reason ? `${status} (${reason})` : status,
      String(rounds),
      spend(usage).join(", ") || "-",
      title,
    ]),
  ];
  const widths = rows[0]?.map((_, column) =>
    rows.reduce((most, cells) => Math.max(most, cells[column]?.length ?? 0), 0),
  );
  return rows.map((cells) =>
    cells
      .map((cell, column) => cell.padEnd(widths?.[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}
