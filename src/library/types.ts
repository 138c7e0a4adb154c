// All that `import ... from "andon"` offers. This file is shipped as the package's types, so it imports nothing.

/** Drives an agent until the checks are green, a brake stops it, or it waits for a person. */
export declare function run(options?: RunOptions): Promise<RunResult>;

/** Goes on with a run that waits or has stopped. */
export declare function resume(options: ResumeOptions): Promise<RunResult>;

/** Measures the working tree, or judges a branch, with no agent. An abort rejects with the signal's reason. */
export declare function check(options: CheckOptions & { base: string }): Promise<BranchResult>;
export declare function check(options?: CheckOptions): Promise<CheckResult>;

/** What a call rejects with wherever the command would exit with 2. */
export declare class AndonError extends Error {
  readonly reason: "usage" | "contract" | "setup" | "machine" | "internal";
  /** What to try. */
  readonly hint: string;
  /** The run that it ended, if one had begun. */
  readonly run: string | undefined;
  constructor(reason: AndonError["reason"], message: string, hint: string, run?: string);
}

export type DriveOptions = {
  /** A folder at or below the one that holds `andon.yaml`. By default, the process's. */
  cwd?: string;
  /** Takes every turn, in place of the contract's agent. */
  agent?: Agent;
  /** An abort is the cord: the run ends as `stopped`, for `cord`. */
  signal?: AbortSignal;
  /** It is not waited for, and what it throws does not reach the run. */
  onEvent?: (event: RunEvent) => unknown;
};

export type RunOptions = DriveOptions & {
  /** A task file, from `cwd`. */
  task?: string;
  /** A goal in words, in place of `task`. With neither, the checks are to turn green. */
  goal?: string;
  /** Patterns over the ids of the cases that must turn green. */
  target?: string | readonly string[];
  limits?: Limits;
  /** Goes on with the agent's new tests unread. */
  yes?: boolean;
  /** The agent drafts steps first. */
  plan?: boolean;
  /** How many steps run side by side. */
  jobs?: number;
};

export type ResumeOptions = DriveOptions & {
  run: string;
  /** An answer, advice, or why a proposal is turned down. */
  tell?: string;
  /** A person's approval of the tests or the plan that the run proposes. */
  approve?: boolean;
};

export type CheckOptions = {
  cwd?: string;
  /** A task file whose checks are read too. */
  task?: string;
  /** Judges everything since the merge base with this ref, by its contract. */
  base?: string;
  signal?: AbortSignal;
};

/** As in `andon.yaml`. A duration has a unit, as in "90s". */
export type Limits = {
  rounds?: number;
  time?: string;
  tokens?: number | string;
  cost?: number;
  stall?: number;
  idle?: string;
  confirm?: string;
};

/** `cost` is in USD. An absent field is unmetered. */
export type Usage = { tokens?: number; cost?: number };

/** One turn. It may return its last words, which are recorded and never believed. A throw is a crashed round. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function with no `return` must fit.
export type Agent = (turn: Turn) => string | void | Promise<string | void>;

export type Turn = {
  prompt: string;
  /** The project's folder in the agent's checkout. This path leads there only until the turn is over. */
  dir: string;
  /** From 1, in each step. */
  round: number;
  phase: "plan" | "tests" | "code";
  step: string | undefined;
  /** Aborted by a brake, the cord, `idle`, and when the turn is over. */
  signal: AbortSignal;
  /** Adds to what the run has spent. The brakes act on it at once. */
  spend(usage: Usage): void;
  /** The run waits for an answer once the function has returned. With `assume` it goes on with that answer. */
  ask(question: string, options?: { assume?: string }): void;
  /** Hands in the steps as YAML, in the phase `plan`. */
  plan(yaml: string): void;
  /** Runs a line in `dir`, behind the gates and the sandbox. Lines take turns. It rejects once `signal` is aborted. */
  shell(line: string): Promise<ShellResult>;
};

/** `code` is null where the line was refused or killed. `output` holds stdout, stderr and what the gates said. */
export type ShellResult = { code: number | null; output: string; refused: boolean };

/** `text` is for people, and its wording may change. Later releases may add kinds. */
export type RunEvent = { run: string; step?: string; text: string } & (
  | { kind: "started" | "step" | "notice" }
  | { kind: "baseline"; open: string[] }
  | { kind: "round"; round: number; open: string[] }
  | { kind: "spent"; usage: Usage }
  | { kind: "ended"; status: Status | "error"; reason: Reason }
);

export type Status = "done" | "stopped" | "waiting";

export type Reason =
  | ("verified" | "already-green")
  | ("rounds" | "time" | "tokens" | "cost" | "stalled" | "oscillating" | "tripwire" | "agent-failed" | "cord" | "unmet")
  | ("question" | "approval" | "review" | "work")
  | AndonError["reason"];

/** What `andon run --json` prints. */
export type RunResult = {
  run: string;
  /** `running` comes only from `resume`, where another caller drives the run. */
  status: Status | "running" | "interrupted";
  reason: Reason | null;
  message?: string;
  hint?: string;
  title: string;
  started: string;
  rounds: number;
  base: string;
  commit: string | null;
  /** Null where nothing changed. */
  branch: string | null;
  open: string[];
  known: string[];
  flaky: string[];
  fired: string[];
  /** How often the green reading was repeated. */
  confirmed: number;
  proof: Proof;
  notProved: string[];
  usage: Usage;
  rungs: { agent: string; rung: number; turns: number; usage: Usage }[];
  steps?: {
    name: string;
    run: string;
    status: RunResult["status"] | "error" | "pending";
    reason: Reason | null;
    rounds: number;
    usage: Usage;
  }[];
  /** The step that gave the run its status. */
  step?: string;
  /** What waits for approval. */
  approval?: { files: string[]; dropped: string[]; diff: string; plan?: string };
  accepted: boolean;
};

/** What `andon check --json` prints. */
export type CheckResult = {
  status: "green" | "red";
  tree: string;
  /** In milliseconds. */
  took: number;
  cases: { id: string; check: string; status: "pass" | "fail" | "skip"; message?: string; place?: string }[];
  open: string[];
  flaky: string[];
  fired: string[];
  proof: Proof;
  notProved: string[];
  /** Why a check could not measure at all. */
  broken?: { message: string; hint: string };
};

export type BranchResult = CheckResult & {
  ref: string;
  /** The commit of the merge base. */
  base: string;
  known: string[];
  fixed: string[];
  dropped: string[];
};

/** Case ids. A case is proved if it is green, and has been seen red. */
export type Proof = { proved: string[]; unwitnessed: string[]; judged: string[]; prose: string[] };
