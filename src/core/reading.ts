import type { Case } from "./case.ts";
import type { Coverage } from "./proof/coverage.ts";

/** The id of a git tree. */
export type Tree = string;
export type Ms = number;

export type ReadRequest = {
  tree: Tree;
  why: "baseline" | "round" | "rerun" | "final" | "confirm";
  checks: string[];
  /** Case ids to run alone, through each check's `only`. */
  only?: string[];
  /** No command may take longer, whatever its own timeout. */
  within?: Ms;
};

/** A check that could not measure at all. At base this is an error; later it is red like any other. */
export type Broken = { message: string; hint: string };

export type Reading = Omit<ReadRequest, "within"> & {
  cases: Case[];
  /** The time of `build` and the checks, without `setup`. */
  took: Ms;
  broken?: Broken;
  timedOut?: true;
  /** Pinned files that were written while it ran. */
  touched?: string[];
  /** What the checks with `coverage` say of the lines that differ from the base. */
  coverage?: Coverage[];
  /** Not read anew: what an earlier ruling settled for this tree. */
  recalled?: true;
};

/** What a rule answers when it cannot rule without another reading. */
export type Need = { need: Pick<ReadRequest, "why" | "checks" | "only"> };

export const checksOf = (cases: readonly Case[]): string[] => [...new Set(cases.map((item) => item.check))];

const LONG_SUITE = 30_000;

/** Whether one more run like the last of `alone` would pass `share` of a long suite's time. A short one has no such bound. */
export function passesShare(readings: readonly Reading[], alone: readonly Reading[], share: number): boolean {
  const whole = readings[0]?.took ?? 0;
  return whole >= LONG_SUITE && alone.reduce((sum, { took }) => sum + took, alone.at(-1)?.took ?? 0) > whole * share;
}
