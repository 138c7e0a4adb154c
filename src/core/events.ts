// Everything that a run records. Facts come from outside, rulings from the law; both are plain JSON.
import type { Held } from "./case.ts";
import type { ErrorReason } from "./error.ts";
import type { Firing } from "./firing.ts";
import type { Inspection, InspectRequest, Restoration } from "./inspection.ts";
import type { Ms, Reading, ReadRequest, Tree } from "./reading.ts";
import type { Survey } from "./survey.ts";
import type { Limits, Terms } from "./terms.ts";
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

export type Worked = { tree: Tree; end: TurnEnd; asked?: Question };

/** What is up for a ruling. */
export type Submitted = Worked & {
  /** No new round: the last one is ruled on again, after an approval or a person's edit. */
  again?: true;
  /** A person changed the harness, which then waits for approval as an agent's change would. */
  byHand?: true;
};

export type Brake = "rounds" | "time" | "tokens" | "cost";

export type Outcome = (
  | { status: "done"; reason: "verified" | "already-green" }
  | { status: "stopped"; reason: Brake | "stalled" | "oscillating" | "tripwire" | "agent-failed" | "cord" }
  | { status: "waiting"; reason: "question" | "approval" | "review" }
  | { status: "error"; reason: ErrorReason }
) & { message?: string; hint?: string; notProved?: string[] };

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
  | { op: "commit"; tree: Tree; outcome: Outcome };

export type Action = Order & { key: string };

/** A long list of cases is an event's `cases`, which the ledger keeps apart so that views need not load it. */
export type Result =
  | ({ op: "work" } & Worked)
  | ({ op: "inspect" } & Inspection)
  | { op: "restore"; tree: Tree; files: string[] }
  | ({ op: "read" } & Reading)
  | { op: "sleep" }
  | ({ op: "survey" } & Survey)
  | ({ op: "commit" } & Committed);

export type Fact =
  /** `contract` is the contract as it was read, which the core does not look into. */
  | { type: "started"; base: string; tree: Tree; terms: Terms; contract: unknown }
  /** The agent is about to start in this slot's checkout. From here on, the round counts. */
  | { type: "launched"; key: string; slot: number }
  | { type: "spent"; key: string; total: Usage }
  /** Gates refused a tool call. Nothing of it ran, so it is no strike. */
  | { type: "refused"; fired: Firing[] }
  /** The agent used tools in this round, and no hook called. */
  | { type: "unhooked"; round: number }
  | ({ type: "finished"; key: string } & Result)
  /** The action was cut short before it had a result. */
  | { type: "dropped"; key: string }
  /** `noSandbox` says why commands run without one from here on. */
  | { type: "noticed"; text: string; noSandbox?: string }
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
  /** The cases that a proposed harness drops, and where the agent goes on if it is turned down. */
  proposal?: { dropped: string[]; fallback: Tree; isOnlyNew?: boolean };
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
  { type: "ordered"; action: Action } | Baseline | Ruled | { type: "climbed"; rung: number } | Approved | Ended;

/** `at` is the wall clock, and `clock` the time that the run has used. */
export type Now = { at: number; clock: Ms };

export type Event = (Fact | Ruling) & Now & { seq: number };
