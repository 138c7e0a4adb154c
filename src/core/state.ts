// All that the law knows of a run.
import type { Case, Held } from "./case.ts";
import type {
  Action,
  Baseline,
  Brake,
  Committed,
  Conflicts,
  Findings,
  Inheritance,
  Outcome,
  Plan,
  Restored,
  Ruled,
  Submitted,
} from "./events.ts";
import type { Inspection } from "./inspection.ts";
import type { Proof } from "./proof/count.ts";
import type { Coverage } from "./proof/coverage.ts";
import type { Survey } from "./proof/survey.ts";
import type { Ms, Reading, Tree } from "./reading.ts";
import type { StepState } from "./steps/step.ts";
import type { Limits, Terms } from "./terms.ts";
import { type RungSpend, sumRungs, sumUsage, type Usage } from "./usage.ts";

/** In `steps` the run has no agent of its own. */
export type Phase = "plan" | "steps" | "tests" | "code";

export type Approval = { by: "person" | "yes"; files: string[]; dropped: string[]; eased?: string[] };

export type Round = Ruled & Pick<Submitted, "end" | "asked" | "isMerge" | "audit"> & { changed: boolean; phase: Phase };

export type State = {
  terms: Terms;
  limits: Limits;
  /** The base, and the commit that holds it. A step's moves when it is merged. */
  base: Tree;
  commit: string;
  /** The base, with the harness that was last approved. */
  harness: Tree;
  phase: Phase;
  /** The round whose harness waits for approval, and what was approved so far. */
  proposed?: Round;
  approvals: Approval[];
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
  /** The target cases that failed on each tree. A reading may end in no ruling on its tree, and still counts. */
  failures: Record<Tree, Case[]>;
  /** It outlives a round, since a tree is not read twice. */
  coverage: Record<Tree, Coverage[]>;
  survey?: Survey;
  /** The count of the checkpoint, when it was last committed. */
  proof?: Proof;
  /** Waits for a rate limit, in a row. */
  waits: number;
  orders: number;
  pending?: Action;
  /** The slot in which the pending `work` was launched. */
  launched?: number;
  spent: Record<string, Usage>;
  /** Who took each turn, by the key of its `work`. */
  turns: Record<string, Pick<RungSpend, "agent" | "rung">>;
  /** The gates that fired in a round or refused a tool call, each once. */
  fired: string[];
  clock: Ms;
  /** The latest draft of steps that could be read. */
  plan?: Plan["draft"];
  /** In the order of `terms.steps`. `head` is the commit that holds those that are merged. */
  steps: StepState[];
  head?: string;
  /** Of a step: what it has from its parent, the parent's brake, and what its last merge left for the agent. */
  inherited?: Inheritance & { cases: Held[] };
  braked?: Brake;
  conflicts?: Conflicts;
  /** Of a step: the files that an audit has put back. */
  unbent?: string[];
  /** The tree that the agent last left, and when. */
  submitted?: { tree: Tree; at: number };
  /** In the user's tree: whose run it is, and since when the agent has had its prompt. */
  session?: string;
  handedAt?: number;
  /** Why some or all of its commands ran without a sandbox. */
  noSandbox?: string;
  /** What was in doubt about the base, where an agent started the run. */
  doubts?: string[];
  /** The rounds in which no gate saw the agent's tool calls. */
  unhooked?: number[];
  /** What people told the run, and what it assumed. A note `forSteps` is accounted for by the steps that get it. */
  notes: { text: string; question?: string; assumed?: true; refusal?: Phase; forSteps?: true; heard: boolean }[];
  /** Pulled during a turn, the cord lets that round be read; at any other time, or again, it ends the run at once. */
  cord?: "after-reading" | "now";
  /** An outcome whose commit is made, and which is not yet announced. */
  committed?: Outcome;
  result?: Committed;
  outcome?: Outcome;
};

/** No action is in hand. */
export const SETTLED = { pending: undefined, launched: undefined };

export const usageOf = (state: State): Usage => sumUsage(Object.values(state.spent));

export const recentRounds = (state: State): Round[] => state.rounds.slice(state.since);

/** The number of the round that is up for a ruling. */
export const roundInHand = ({ rounds, turn }: State): number =>
  rounds.length + (turn?.again && rounds.length > 0 ? 0 : 1);

export const firstPhase = ({ plan, steps, testsFirst }: Terms): Phase =>
  steps ? "steps" : plan ? "plan" : testsFirst ? "tests" : "code";

const reportsOf = ({ steps }: State) => steps.flatMap(({ report }) => report ?? []);

/** The rounds in which an agent worked, those of its steps too. */
export const roundsOf = (state: State): number =>
  reportsOf(state).reduce(
    (sum, { rounds }) => sum + rounds,
    state.rounds.filter(({ phase }) => phase !== "steps").length,
  );

export const flakesOf = (state: State): string[] => [
  ...new Set([state.baseline, ...state.rounds, ...reportsOf(state)].flatMap((ruling) => ruling?.flaky ?? [])),
];

/** What the base showed, and so is held against no round. */
export const excusedBy = ({ baseline }: State): Pick<Baseline, "flaky" | "touched"> => ({
  flaky: baseline?.flaky ?? [],
  touched: baseline?.touched ?? [],
});

export const gatesFired = (state: State): string[] => [
  ...new Set([...state.fired, ...reportsOf(state).flatMap(({ fired }) => fired)]),
];

export const spendByRung = (state: State): RungSpend[] =>
  sumRungs([
    ...Object.entries(state.turns).map(([key, who]) => ({ ...who, turns: 1, usage: state.spent[key] ?? {} })),
    ...reportsOf(state).flatMap(({ rungs }) => rungs),
  ]);

/** What stands between the run and done. Steps that are merged stay its checkpoint, even where the whole is red. */
export function openIn({ proposed, checkpoint, rounds, phase }: State): string[] {
  const whole = phase === "steps" ? rounds.findLast((round) => round.phase === "steps") : undefined;
  return whole ? [...new Set([...whole.broke, ...whole.open])] : ((proposed ?? checkpoint)?.open ?? []);
}
