// The verdict on one tree, with no run.
import { type Case, isRed } from "../core/case.ts";
import { duration } from "../core/quantities.ts";
import type { Ms, Tree } from "../core/reading.ts";
import { clip } from "../core/text.ts";
import { named, row } from "./trace.ts";

export type Verdict = {
  status: "green" | "red";
  tree: Tree;
  took: Ms;
  cases: Case[];
  open: string[];
  flaky: string[];
  fired: string[];
};

const MOST_TOLD = 10;

/** One line for each check, as in "tests: 2 red, 40 green". */
export function tallyLines({ cases }: Verdict): string[] {
  const tallies = new Map<string, Record<Case["status"], number>>();
  for (const { id, check, status } of cases) {
    const name = check === "*" ? id : check;
    const tally = tallies.get(name) ?? { fail: 0, pass: 0, skip: 0 };
    tally[status] += 1;
    tallies.set(name, tally);
  }
  return Array.from(tallies, ([name, { fail, pass, skip }]) => {
    const counts = [fail > 0 && `${fail} red`, pass > 0 && `${pass} green`, skip > 0 && `${skip} skipped`];
    return `${name}: ${counts.filter(Boolean).join(", ")}`;
  });
}

export function checkLines(verdict: Verdict, all: boolean): string[] {
  const red = verdict.cases.filter(isRed);
  const told = red.slice(0, all ? undefined : MOST_TOLD).flatMap(({ id, place, message = "" }) => [
    `  red     ${id}${place ? ` (${place})` : ""}`,
    ...clip(message, 1_200)
      .split("\n")
      .filter((line) => line.trim() !== "")
      .map((line) => `          ${line}`),
  ]);
  const others = all ? verdict.cases.filter((item) => !isRed(item)) : [];
  return [
    ...others.map(({ id, status }) => `  ${status === "pass" ? "green  " : "skipped"} ${id}`),
    ...told,
    ...(!all && red.length > MOST_TOLD ? [row("red", `and ${red.length - MOST_TOLD} more; --all lists them`)] : []),
    ...named("flaky", verdict.flaky),
    `${verdict.status}: ${tallyLines(verdict).join("; ")} (${duration(verdict.took)})`,
  ];
}
