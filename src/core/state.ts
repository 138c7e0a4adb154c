// A run's state is a fold over its events. The fold never judges, so a newer andon never re-judges an old run.
import type { Action, Baseline, Event, Findings, Outcome, Ruled, Worked } from "./events.ts";
import type { Ms, Reading, Tree } from "./reading.ts";
import { DEFAULT_LIMITS, type Limits, type Terms } from "./terms.ts";
import { sumUsage, type Usage } from "./usage.ts";

export type Round = Ruled & Omit<Worked, "tree"> & { changed: boolean };

export type State = {
  terms: Terms;
  limits: Limits;
  base: Tree;
  baseline?: Baseline;
  /** The ruling on the latest tree that was kept. */
  checkpoint?: Findings;
  rounds: Round[];
  /** Rounds before this one no longer end the run: a person or the next agent has taken over since. */
  since: number;
  rung: number;
  /** The tree on which the agent's next turn starts. */
  from: Tree;
  /** A turn that has ended and is not yet ruled on, and the readings for that ruling. */
  turn?: Worked;
  readings: Reading[];
  /** Waits for a rate limit, in a row. */
  waits: number;
  orders: number;
  pending?: Action;
  /** The slot in which the pending `work` was launched. */
  launched?: number;
  spent: Record<string, Usage>;
  clock: Ms;
  /** What people told the run, and what it assumed. */
  notes: { text: string; question?: string; assumed?: true; heard: boolean }[];
  /** Pulled during a turn, the cord lets that round be read; at any other time, or again, it ends the run at once. */
  cord?: "after-reading" | "now";
  /** An outcome whose commit is made, and which is not yet announced. */
  committed?: Outcome;
  outcome?: Outcome;
};

export const usageOf = (state: State): Usage => sumUsage(Object.values(state.spent));

export const recentRounds = (state: State): Round[] => state.rounds.slice(state.since);

export function replay(events: readonly Event[]): State {
  const [first, ...rest] = events;
  if (first?.type !== "started") throw new Error("A run's first event must be `started`.");
  const { terms, tree } = first;
  const limits = { ...DEFAULT_LIMITS, ...terms.limits };
  const counters = { since: 0, rung: 0, waits: 0, orders: 0, clock: 0 };
  const lists = { rounds: [], readings: [], notes: [], spent: {} };
  return rest.reduce(fold, { terms, limits, base: tree, from: tree, ...counters, ...lists });
}

export function fold(state: State, event: Event): State {
  return { ...state, ...change(state, event), clock: Math.max(state.clock, event.clock) };
}

const SETTLED = { pending: undefined, launched: undefined };

function change(state: State, event: Event): Partial<State> {
  switch (event.type) {
    case "ordered":
      return { ...onOrder(state, event.action), pending: event.action, orders: state.orders + 1 };
    case "launched":
      return { launched: event.slot, notes: state.notes.map((note) => ({ ...note, heard: true })) };
    case "spent":
      return { spent: { ...state.spent, [event.key]: event.total } };
    case "finished":
      return event.key === state.pending?.key ? { ...onResult(state, event), ...SETTLED } : {};
    case "dropped":
      return event.key === state.pending?.key ? SETTLED : {};
    case "baseline":
      return { baseline: event, checkpoint: event, limits: event.limits, readings: [] };
    case "ruled":
      return onRuling(state, event);
    case "climbed":
      return { rung: event.rung, since: state.rounds.length, from: state.checkpoint?.tree ?? state.base };
    case "told": {
      const question = state.outcome?.reason === "question" ? state.outcome.message : undefined;
      return { notes: [...state.notes, { text: event.text, question, heard: false }] };
    }
    case "cord":
      return { cord: state.pending?.op === "work" && !state.cord ? "after-reading" : "now" };
    case "edited":
      return state.turn ? { turn: { ...state.turn, tree: event.tree } } : { from: event.tree };
    case "ended":
      return { outcome: event.outcome, committed: undefined };
    case "reopened":
      return onReopen(state, event.limits);
    case "started":
    case "noticed":
    case "accepted":
      return {};
  }
}

/** A turn that met a rate limit is no round: its files are where the next try starts. */
const onOrder = ({ turn, waits }: State, action: Action): Partial<State> =>
  action.op === "sleep" && turn ? { turn: undefined, from: turn.tree, waits: waits + 1 } : {};

function onResult(state: State, result: Extract<Event, { type: "finished" }>): Partial<State> {
  if (result.op === "work") return { turn: { tree: result.tree, end: result.end, asked: result.asked } };
  if (result.op === "read") return { readings: [...state.readings, result] };
  return state.pending?.op === "commit" ? { committed: state.pending.outcome } : {};
}

function onRuling(state: State, ruled: Ruled): Partial<State> {
  if (!state.turn) return {};
  const { end, asked } = state.turn;
  const assumed = asked?.default === undefined ? [] : [{ text: asked.default, question: asked.question }];
  return {
    rounds: [...state.rounds, { ...ruled, end, asked, changed: ruled.tree !== state.from }],
    checkpoint: ruled.verdict === "regressed" ? state.checkpoint : ruled,
    from: ruled.next,
    notes: [...state.notes, ...assumed.map((note) => ({ ...note, assumed: true as const, heard: false }))],
    turn: undefined,
    readings: [],
    waits: 0,
  };
}

/** After an error the run goes on just where it was. After any other ending, what ended it is behind it. */
function onReopen(state: State, limits: Limits): Partial<State> {
  const open = { outcome: undefined, cord: undefined, limits, readings: state.baseline ? state.readings : [] };
  if (state.outcome?.status === "error") return open;
  const limited = state.turn?.end.how === "limited" ? state.turn : undefined;
  return { ...open, since: state.rounds.length, ...(limited && { turn: undefined, from: limited.tree }) };
}
