// Everything that a run records. Facts come from outside, rulings from the law; both are plain JSON.
import type { Held } from "./case.ts";
import type { ErrorReason } from "./error.ts";
import type { Firing } from "./gates/firing.ts";
import type { Inspection, InspectRequest, Restoration } from "./inspection.ts";
import type { Proof } from "./proof/count.ts";
import type { Survey } from "./proof/survey.ts";
import type { Ms, Reading, ReadRequest, Tree } from "./reading.ts";
import type { Report } from "./steps/step.ts";
import type { CheckTerms, Limits, StepTerms, Terms } from "./terms.ts";
import type { Usage } from "./usage.ts";

/** How the agent's turn ended, read from its structured events. */
export type TurnEnd =
  /** `claim` is the agent's last message. It is recorded, and never believed. */
  | { how: "ended"; claim?: string }
  | { how: "crashed"; message: string }
  /** A missing binary or a refused login: trying again cannot help. */
  | { how: "refused"; message: string; hint: string }
  /** A rate or quota limit. `until` is the reset in epoch milliseconds, where the agent names one. */
  | { how: "limited"; message: string; until?: number }
  /** andon ended it, or died in it. */
  | { how: "cut"; by: Brake | "idle" | "cord" | "interruption" };

/** With a `default`, the run assumes it and goes on. */
export type Question = { question: string; default?: string };

/** The question for which a run must wait. */
export const questionOf = ({ asked }: { asked?: Question }): string | undefined =>
  asked?.default === undefined ? asked?.question : undefined;

/** Steps as the agent wrote them: read into a `draft`, whose `contract` the core does not look into, or with a `fault`. */
export type Plan = {
  text: string;
  draft?: { steps: StepTerms[]; checks: CheckTerms[]; contract: unknown };
  fault?: string;
};

export type Worked = { tree: Tree; end: TurnEnd; asked?: Question; plan?: Plan };

/** What is up for a ruling. */
export type Submitted = Worked & {
  /** No new round: the last one is ruled on again, after an approval or a person's edit. */
  again?: true;
  /** A person changed the harness, which then waits for approval as an agent's change would. */
  byHand?: true;
  /** A finished step, merged with what other steps have finished since. */
  isMerge?: true;
  audit?: Audit;
};

/**
 * For a merge after steps that changed the harness with no approval. `tree` is the merged one without those changes.
 * If it does not hold, `files` go back to their version in `harness`, to which the step is pinned from then on.
 */
export type Audit = { tree: Tree; harness: Tree; files: string[] };

export type Brake = "rounds" | "time" | "tokens" | "cost";

export type Outcome = (
  | { status: "done"; reason: "verified" | "already-green" }
  | { status: "stopped"; reason: Brake | "stalled" | "oscillating" | "tripwire" | "agent-failed" | "cord" | "unmet" }
  | { status: "waiting"; reason: "question" | "approval" | "review" | "work" }
  | { status: "error"; reason: ErrorReason }
) & { message?: string; hint?: string; notProved?: string[]; step?: string };

export type Committed = { commit: string; branch: string | null };

/** What the law can order. Each has a `key` that is unique in its run, so that doing it again is harmless. */
export type Order =
  | { op: "work"; round: number; rung: number; from: Tree }
  | ({ op: "inspect" } & InspectRequest)
  /** With nothing `fired`, it drops the code from a turn that was to write tests. */
  | ({ op: "restore"; fired: Firing[] } & Restoration)
  | ({ op: "read" } & ReadRequest)
  | { op: "sleep"; until: number }
  | { op: "survey"; tree: Tree }
  /** Lays the harness changes that were approved in steps over the base, to judge `tree` as a whole. */
  | { op: "gather"; tree: Tree }
  | { op: "commit"; tree: Tree; outcome: Outcome; proof?: Proof };

export type Action = Order & { key: string };

/** A long list of cases is an event's `cases`, which the ledger keeps apart so that views need not load it. */
export type Result =
  | ({ op: "work" } & Worked)
  | ({ op: "inspect" } & Inspection)
  | { op: "restore"; tree: Tree; files: string[] }
  | ({ op: "read" } & Reading)
  | { op: "sleep" }
  | ({ op: "survey" } & Survey)
  | { op: "gather"; tree: Tree; harness: Tree }
  | ({ op: "commit" } & Committed);

/** How the parent's tree stands, so that a step need not `read` those checks there again. It comes with `cases`. */
export type Inheritance = { read: string[]; flaky: string[]; touched: string[]; took: Ms; proved?: string[] };

/** Files that other steps changed too. The step's own change to them is that from the tree `from` to `to`. */
export type Conflicts = { files: string[]; from: Tree; to: Tree };

/** A finished step moves onto its parent's tree. With no `harness`, its approved tests conflict and it starts anew. */
export type Rebased = {
  type: "rebased";
  base: string;
  tree: Tree;
  harness?: Tree;
  merged: Tree;
  audit?: Audit;
  conflicts?: Conflicts;
  checks: CheckTerms[];
  inherited: Inheritance;
  cases: Held[];
};

/** `bounced` is a step that went back to its agent after a merge, and `woken` one that a person let go on. */
type StepFact = { step: string } & (
  | { type: "returned"; report: Report; cases?: Held[] }
  | { type: "bounced" | "woken" }
);

export type Merged = Findings & { type: "merged"; step: string; commit: string };

type StepRuling = { type: "spawned" | "merging"; step: string } | Merged;

export type StepEvent = StepFact | StepRuling;

export type Fact =
  /** `contract` is the contract as it was read, which the core does not look into. */
  | {
      type: "started";
      base: string;
      tree: Tree;
      terms: Terms;
      contract: unknown;
      inherited?: Inheritance;
      cases?: Held[];
    }
  /** The agent is about to start in this slot's checkout. From here on, the round counts. */
  | { type: "launched"; key: string; slot: number }
  /** The agent in the user's tree has the turn. `unread` says that it took it without asking for its prompt. */
  | { type: "handed"; unread?: true }
  /** The run belongs to this agent session. With none, the next that reaches it takes it. */
  | { type: "claimed"; session?: string }
  /** The parent's ceiling is reached. */
  | { type: "braked"; by: Brake }
  | StepFact
  | Rebased
  | { type: "spent"; key: string; total: Usage }
  /** Gates refused a tool call. Nothing of it ran, so it is no strike. */
  | { type: "refused"; fired: Firing[] }
  /** The agent used tools in this round, and no hook called. */
  | { type: "unhooked"; round: number }
  | ({ type: "finished"; key: string } & Result)
  /** The action was cut short before it had a result. */
  | { type: "dropped"; key: string }
  /** `noSandbox` says why commands run without one from here on. With `isDoubt`, the verdict repeats `text`. */
  | { type: "noticed"; text: string; noSandbox?: string; isDoubt?: true }
  | { type: "told"; text: string }
  | { type: "cord" }
  /** A person changed the files of a run at rest. */
  | { type: "edited"; tree: Tree; isHarness?: boolean }
  | Approved
  | { type: "reopened"; limits: Limits }
  | { type: "accepted"; commit: string | null }
  | Ended;

/** The law rules on an ending; a fault of the machine is one too. */
type Ended = { type: "ended"; outcome: Outcome };

/** Pins the harness that the last round proposed. `--yes` is nobody's word, so the law gives it. */
type Approved = { type: "approved"; by: "person" | "yes" };

/** What every ruling on a tree says. `cases` is the whole standing; `shown` a few red ones, for the trace. */
export type Findings = {
  tree: Tree;
  checks: string[];
  cases: Held[];
  shown: Held[];
  open: string[];
  flaky: string[];
  passed: number;
  /** How often the green reading was repeated. */
  confirmed: number;
};

export type Baseline = Findings & { type: "baseline"; known: string[]; touched: string[]; took: Ms; limits: Limits };

export type Restored = { files: string[]; fired: Firing[] };

export type Ruled = Findings & {
  type: "ruled";
  round: number;
  /** `green` is kept, with nothing left open. `proposed` stands only if a person approves its harness. */
  verdict: "green" | "kept" | "regressed" | "proposed";
  /** The harness under which `cases` stand. */
  harness: Tree;
  /**
   * The cases that a proposed harness drops, those that pass only under it, and where the agent goes on if it is
   * turned down.
   */
  proposal?: { dropped: string[]; eased?: string[]; fallback: Tree; isOnlyNew?: boolean };
  /** While the agent plans: what it wrote, and why that cannot go before a person. */
  plan?: { text: string; faults: string[] };
  /** What was put back before `tree` was judged, and the gates that had it put back. */
  restored: Restored[];
  /** What fires on `tree` itself: warnings, and what waits for approval. */
  fired: Firing[];
  harnessFiles: string[];
  unread: Inspection["unread"];
  progress: boolean;
  fixed: string[];
  broke: string[];
  /** The size of what it broke. */
  damage: number;
  /** How many of the open and broken cases are red only because a placeholder hides them. */
  hidden: number;
  /** The tree on which the agent goes on: this one, or the checkpoint. */
  next: Tree;
};

export type Ruling =
  | { type: "ordered"; action: Action }
  | Baseline
  | Ruled
  | { type: "climbed"; rung: number }
  | Approved
  | StepRuling
  | Ended;

/** `at` is the wall clock, and `clock` the time that the run has used. */
export type Now = { at: number; clock: Ms };

export type Event = (Fact | Ruling) & Now & { seq: number };
