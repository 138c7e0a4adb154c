// All that the law knows of a run.
import type { Coverage } from "./coverage.ts";
import type { Action, Baseline, Findings, Outcome, Restored, Ruled, Submitted, Worked } from "./events.ts";
import type { Inspection } from "./inspection.ts";
import type { Ms, Reading, Tree } from "./reading.ts";
import type { Survey } from "./survey.ts";
import type { Limits, Terms } from "./terms.ts";
import { sumUsage, type Usage } from "./usage.ts";

export type Phase = "tests" | "code";

export type Round = Ruled & Pick<Worked, "end" | "asked"> & { changed: boolean; phase: Phase };

export type State = {
  terms: Terms;
  limits: Limits;
  base: Tree;
  /** The base, with the harness that was last approved. */
  harness: Tree;
  phase: Phase;
  /** The round whose harness waits for approval, and what was approved so far. */
  proposed?: Round;
  approvals: { by: "person" | "yes"; files: string[]; dropped: string[] }[];
  baseline?: Baseline;
  /** The ruling on the latest tree that was kept. */
  checkpoint?: Findings;
  rounds: Round[];
  /** Rounds before this one no longer end the run: a person or the next agent has taken over since. */
  since: number;
  rung: number;
  /** The tree on which the agent's next turn starts. */
  from: Tree;
  /** A turn that has ended and is not yet ruled on, and what was done for that ruling. */
  turn?: Submitted;
  inspection?: Inspection;
  restored: Restored[];
  readings: Reading[];
  /** It outlives a round, since a tree is not read twice. */
  coverage: Record<Tree, Coverage[]>;
  survey?: Survey;
  /** Waits for a rate limit, in a row. */
  waits: number;
  orders: number;
  pending?: Action;
  /** The slot in which the pending `work` was launched. */
  launched?: number;
  spent: Record<string, Usage>;
  clock: Ms;
  /** Why some or all of its commands ran without a sandbox. */
  noSandbox?: string;
  /** The rounds in which no gate saw the agent's tool calls. */
  unhooked?: number[];
  /** What people told the run, and what it assumed. */
  notes: { text: string; question?: string; assumed?: true; refusal?: Phase; heard: boolean }[];
  /** Pulled during a turn, the cord lets that round be read; at any other time, or again, it ends the run at once. */
  cord?: "after-reading" | "now";
  /** An outcome whose commit is made, and which is not yet announced. */
  committed?: Outcome;
  outcome?: Outcome;
};

export const usageOf = (state: State): Usage => sumUsage(Object.values(state.spent));

export const recentRounds = (state: State): Round[] => state.rounds.slice(state.since);

/** The number of the round that is up for a ruling. */
export const roundInHand = ({ rounds, turn }: State): number =>
  rounds.length + (turn?.again && rounds.length > 0 ? 0 : 1);
