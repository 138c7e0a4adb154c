import type { Readable } from "node:stream";
import type { TurnEnd as AnyEnd } from "../core/events.ts";
import type { ToolCall } from "../core/gates/call.ts";
import type { Ms } from "../core/reading.ts";
import type { Meter, Usage } from "../core/usage.ts";
import type { Mask } from "../core/values/secrets.ts";
import type { Place } from "../workspace/sandbox/places.ts";

/** One rung of the contract's `agent`. Exactly one of `use` and `command` is set, but `use: acp` has both. */
export type AgentChoice = { use?: string; command?: string; model?: string; args?: string[] } & ApiKeys;

/** The `use` of an agent that the library was given as a function. */
export const FUNCTION = "function";

/** What only `use: api` takes. `key` is a variable's name, and `price` is in USD for a million tokens. */
type ApiKeys = {
  url?: string;
  key?: string;
  mode?: "tools" | "files";
  price?: { input: number; output: number; cached?: number };
  timeout?: Ms;
};

export type Program = {
  argv: string[];
  /** Laid over the turn's `env`. */
  env?: Record<string, string>;
  /** A stream keeps stdin open until it ends. */
  stdin?: string | Readable;
  /** Gets each line of stdout. A line over 8 MB is dropped. */
  onLine?: (line: string) => void;
  /** Keeps its output out of the log. */
  isQuiet?: boolean;
  /** Ends the program and all its descendants early. */
  signal?: AbortSignal;
};

export type ProgramEnd = {
  /** 127 when the program is not on PATH, and null when a signal ended it. */
  code: number | null;
  /** The end of stdout and stderr together. */
  output: string;
};

/** What an agent is handed for one round. */
export type Turn = {
  prompt: string;
  /** Where `exec` starts programs: the agent's checkout. */
  cwd: string;
  /** The top of the checkout, where `cwd` is a folder in it. */
  root?: string;
  /** The user's environment, the contract's `env`, and the ANDON_ variables. */
  env: Readonly<Record<string, string>>;
  /** An empty folder outside the checkout, for this round alone. It holds $ANDON_ASK, so the agent must be able to write it. */
  scratch: string;
  /** What remains of the run's limits, for an agent that can only hold one itself. */
  left?: Usage;
  /** Where the run answers the agent's hooks. */
  socket?: string;
  /** Puts a tool call before the gates, as a hook would. Undefined where they have nothing to say. */
  guard(call: ToolCall): Promise<{ isRefused: boolean; text: string } | undefined>;
  /** Aborted by a brake, the cord, or `idle` without output, `spent` or `doing`. */
  signal: AbortSignal;
  /** Keeps a text in the round's log, and says one in the trace. Both are masked. */
  log(text: string): void;
  notice(text: string): void;
  /** The variables that the contract's `env` sets. */
  declared: string[];
  /** Hides the secrets that the run knows. */
  mask: Mask;
  /** The paths that the task may change, from `cwd`. Empty for all. */
  scope: string[];
  /** For `mode: files`: those that earlier rounds added and that are not pinned, from `cwd`. */
  added?: string[];
  /** Reports a tool call, of which a hook should have told the run too. */
  usedTool?(): void;
  /** Reports that a tool call ran which the gates were not asked about. */
  ranUnasked?(): void;
  /** Runs a program until it and its descendants have ended. A brake or the cord ends it early. */
  exec(program: Program): Promise<ProgramEnd>;
  /** Reports this round's total so far, as soon as it is known: the brakes act on it. */
  spent(total: Usage): void;
  /** Says in one line what the agent is doing. */
  doing(text: string): void;
};

/** Only andon cuts a turn. */
export type TurnEnd = Exclude<AnyEnd, { how: "cut" }>;

export type Lack = { message: string; hint: string };

export interface Agent {
  /** The word for it in `andon.yaml`. */
  name: string;
  title: string;
  /** The program that must be on PATH. */
  program?: string;
  /** What it reports at all. A limit on anything else cannot be held, and the run says so. */
  meters: Meter[];
  /** Where it keeps its login and records. The sandbox opens these for its turn alone. */
  state: Place[];
  /** What it needs from the environment and would not find. */
  lacks?(choice: AgentChoice, env: Turn["env"]): Lack | undefined;
  /** Never throws for the agent's own failure. After a brake its answer is ignored, but what it reported as spent counts. */
  work(choice: AgentChoice, turn: Turn): Promise<TurnEnd>;
  /** What a round spent, from what it left in `scratch`, after andon itself died in it. */
  recover?(scratch: string): Promise<Usage>;
}
