// A sweep for a job summary, and for code scanning.
import { adviceOf, brokenLines, evidenceText, whyText } from "./firing.ts";
import { block, bullets, section } from "./markdown.ts";
import { type Result, sarifLog } from "./sarif.ts";
import { adviceLines, findingsOf, headline, noteLines, type Sweep, stopgapText, tallyText } from "./sweep.ts";
import { defused } from "./verdict.ts";

export function sweepMarkdown(sweep: Sweep): string[] {
  const gates = sweep.gates.flatMap((tally) => {
    const found = findingsOf(sweep, tally.gate).map((one) => `${one.standing}: ${evidenceText(one)}`);
    return found.length === 0 ? [] : [...block([tallyText(tally), ...adviceLines(tally)]), ...bullets(found)];
  });
  return [
    `## andon sweep: ${sweep.status}`,
    "",
    `Found ${headline(sweep)}.`,
    "",
    ...section("Gates that do not guard", bullets(brokenLines(sweep))),
    ...section("Findings", gates),
    ...section("Stopgaps, the oldest first", bullets(sweep.stopgaps.map(stopgapText))),
    ...section("Notes", bullets(noteLines(sweep))),
  ]
    .slice(0, -1)
    .map(defused);
}

const LEVELS = { open: "error", warning: "warning", debt: "note" } as const;

export function sweepSarif(sweep: Sweep, version: string): string[] {
  const found = sweep.gates.flatMap((tally) =>
    findingsOf(sweep, tally.gate).map(
      ({ standing, text, file, line }): Result => ({
        rule: `gate/${tally.gate}`,
        about: whyText(tally),
        level: LEVELS[standing],
        text: `${standing === "debt" ? "Old debt: " : ""}${text}\n${adviceOf(tally)}`,
        file,
        line,
      }),
    ),
  );
  const broken = brokenLines(sweep).map(
    (text): Result => ({ rule: "broken-gate", about: "A gate does not guard.", level: "error", text }),
  );
  const contract = sweep.debt.file.replace(/[^/]*$/, "gates");
  return sarifLog([...broken, ...found], version, contract, { status: sweep.status, notes: noteLines(sweep) });
}
