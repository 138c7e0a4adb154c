// What a person reads before they approve a harness: the change, then what it makes of each case.
import type { Held } from "../core/case.ts";
import type { Round } from "../core/state.ts";
import { clip, count } from "../core/text.ts";
import { evidenceText } from "./firing.ts";
import { caseRow, named, row } from "./trace.ts";

export type Approval = {
  /** `tests` is new tests that were written first; `code` a change to a harness that was pinned. */
  phase: Round["phase"];
  files: string[];
  /** The cases that will no longer run. */
  dropped: string[];
  diff: string;
};

const MOST_DIFF_LINES = 200;

export function approvalLines(
  run: string,
  { phase, dropped, diff }: Approval,
  { shown, open, broke, fired }: Round,
): string[] {
  const lines = diff.split("\n").filter((line) => !/^(?:diff --git|index |(?:new|deleted) file mode)/.test(line));
  const more = lines.length - MOST_DIFF_LINES;
  const red = shown.filter(({ lost }) => !lost);
  const rest = open.length - red.length;
  return [
    "",
    phase === "tests" ? "── The new tests" : "── The change to the harness",
    ...lines.slice(0, MOST_DIFF_LINES),
    ...(more > 0 ? [`… and ${count(more, "more line")}: andon show ${run} --diff`] : []),
    "",
    `── ${open.length === 0 ? "With it, nothing that was asked for is red" : "What must then turn green"}`,
    ...red.flatMap(failure),
    ...(rest > 0 ? [row("red", `and ${count(rest, "more case")}, also those that a failure to load hides`)] : []),
    ...broke.slice(0, 10).map((id) => row("broke", `${id} was green`)),
    ...named("dropped", dropped),
    ...fired.flatMap(({ gate, evidence }) =>
      evidence.slice(0, 3).map((piece) => row("gate", `${gate}: ${evidenceText(piece)}`)),
    ),
    "",
  ];
}

const failure = ({ id, place, message = "" }: Held): string[] => [
  caseRow("red", id, place),
  ...clip(message, 600)
    .split("\n")
    .filter((line) => line.trim() !== "" && !/^\s+at /.test(line))
    .slice(0, 8)
    .map((line) => `          ${line}`),
];
