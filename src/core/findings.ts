import { type Held, idsOf } from "./case.ts";
import type { Findings } from "./events.ts";
import { confirmations } from "./luck.ts";
import type { Reading, Tree } from "./reading.ts";

const SHOWN = 10;

export const checksRead = (readings: readonly Reading[]): string[] => [
  ...new Set(readings.flatMap(({ checks, only }) => (only ? [] : checks))),
];

type Judged = { standing: Held[]; open: Held[]; broke: Held[]; flaky: string[] };

/** What a ruling records about a tree. */
export function findingsOf(
  tree: Tree,
  readings: readonly Reading[],
  { standing, open, broke, flaky }: Judged,
): Findings {
  // What a placeholder hides says nothing that the placeholder does not.
  const some = (cases: Held[]): Held[] => cases.filter(({ lost }) => lost !== "hidden").slice(0, SHOWN);
  const shown = [...new Set([...some(broke), ...some(open)])].slice(0, SHOWN);
  return {
    tree,
    checks: checksRead(readings),
    cases: standing,
    shown: shown.map((item) => ({ ...item, lines: undefined })),
    open: idsOf(open),
    flaky,
    passed: standing.filter(({ status }) => status === "pass").length,
    confirmed: confirmations(readings).length,
  };
}
