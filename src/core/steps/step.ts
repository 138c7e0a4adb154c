// What a parent knows of its steps. Each is a run of its own, and reports when it comes to rest.
import type { Held } from "../case.ts";
import type { Outcome } from "../events.ts";
import type { Tree } from "../reading.ts";
import type { Approval } from "../state.ts";
import type { RungSpend } from "../usage.ts";

export type Report = {
  outcome: Outcome;
  rounds: number;
  /** The tree that it stood on, the checks that it read, and the harness that it was pinned to. */
  base: Tree;
  checks: string[];
  harness: Tree;
  /** Whether it changed the harness with no approval, and whether its result has passed an audit. */
  isLoose?: boolean;
  isAudited?: boolean;
  /** The files that an audit has put back. */
  unbent?: string[];
  /** Its checkpoint, and the commit that holds it. */
  tree: Tree;
  commit: string;
  flaky: string[];
  fired: string[];
  /** Its green cases that it has seen red, and its parent has not. */
  proved?: string[];
  approvals: Approval[];
  /** What only the step itself can say was not proved. */
  doubts: string[];
  rungs: RungSpend[];
};

/**
 * - `ready`: waits for its needs, its scope or a job.
 * - `working`: its run is being driven.
 * - `finished`: done on the tree that it stood on, and waits for its turn to merge.
 * - `merging`: has the turn, and is being judged on the merged tree.
 * - `held`: stopped, or waits for a person.
 */
export type Stage = "ready" | "working" | "finished" | "merging" | "merged" | "held";

/** `cases` is a finished step's standing, until it is merged. */
export type StepState = { name: string; stage: Stage; report?: Report; cases?: Held[] };

export const isDriven = (step?: StepState): boolean => step?.stage === "working" || step?.stage === "merging";

export const isBusy = (step?: StepState): boolean => isDriven(step) || step?.stage === "finished";

export const isFinished = ({ status, reason }: Outcome): boolean => status === "done" || reason === "review";

/** A step's part of a run's name, which must also serve in a git ref. */
export const slugOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_]+/gu, "-")
    .replace(/^lock$/, "lock-");

export const stepRun = (parent: string, step: string): string => `${parent}.${slugOf(step)}`;

export const parentOf = (run: string): string | undefined =>
  run.includes(".") ? run.slice(0, run.lastIndexOf(".")) : undefined;

export const rootOf = (run: string): string => run.split(".")[0] ?? run;

/** Under which key its parent records a step's spend. */
export const spendKey = (step: string): string => `step ${step}`;
