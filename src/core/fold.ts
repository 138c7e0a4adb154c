// A run's state is a fold over its events. The fold never judges, so a newer andon never re-judges an old run.
import { type Action, type Event, questionOf, type Ruled } from "./events.ts";
import type { Tree } from "./reading.ts";
import type { State } from "./state.ts";
import { DEFAULT_LIMITS, type Limits } from "./terms.ts";

export function replay(events: readonly Event[]): State {
  const [first, ...rest] = events;
  if (first?.type !== "started") throw new Error("A run's first event must be `started`.");
  const { terms, tree } = first;
  const limits = { ...DEFAULT_LIMITS, ...terms.limits };
  const counters = { since: 0, rung: 0, waits: 0, orders: 0, clock: 0 };
  const lists = { rounds: [], readings: [], restored: [], approvals: [], notes: [], spent: {}, coverage: {} };
  const trees = { base: tree, harness: tree, from: tree };
  return rest.reduce(fold, {
    terms,
    limits,
    phase: terms.testsFirst ? "tests" : "code",
    ...trees,
    ...counters,
    ...lists,
  });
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
    case "told":
      return onWord(state, event.text);
    case "approved":
      return onApproval(state, event.by);
    case "cord":
      return { cord: state.pending?.op === "work" && !state.cord ? "after-reading" : "now" };
    case "edited":
      return onEdit(state, event.tree, event.isHarness === true);
    case "ended":
      return { outcome: event.outcome, committed: undefined };
    case "reopened":
      return onReopen(state, event.limits);
    case "noticed":
      return { noSandbox: state.noSandbox ?? event.noSandbox };
    case "unhooked":
      return { unhooked: [...new Set(state.unhooked).add(event.round)] };
    case "started":
    case "refused":
    case "accepted":
      return {};
  }
}

/** A turn that met a rate limit is no round: its files are where the next try starts. */
const onOrder = ({ turn, waits }: State, action: Action): Partial<State> =>
  action.op === "sleep" && turn ? { turn: undefined, from: turn.tree, waits: waits + 1 } : {};

function onResult(state: State, result: Extract<Event, { type: "finished" }>): Partial<State> {
  if (result.op === "work")
    return { turn: { tree: result.tree, end: result.end, asked: result.asked }, inspection: undefined };
  if (result.op === "inspect") return { inspection: result };
  if (result.op === "restore" && state.turn && state.pending?.op === "restore") {
    const restored = [...state.restored, { files: result.files, fired: state.pending.fired }];
    return { turn: { ...state.turn, tree: result.tree }, restored };
  }
  if (result.op === "read") {
    const { tree, coverage = [] } = result;
    return {
      readings: [...state.readings, result],
      coverage: { ...state.coverage, [tree]: [...(state.coverage[tree] ?? []), ...coverage] },
    };
  }
  if (result.op === "survey") {
    const { tree, radius, untested, unmeasured, literals, gaps } = result;
    return { survey: { tree, radius, untested, unmeasured, literals, gaps } };
  }
  return state.pending?.op === "commit" ? { committed: state.pending.outcome } : {};
}

function onRuling(state: State, ruled: Ruled): Partial<State> {
  if (!state.turn) return {};
  const { end, asked } = state.turn;
  const earlier = state.rounds[ruled.round - 1];
  const round = {
    ...ruled,
    end: earlier?.end ?? end,
    asked,
    restored: [...(earlier?.restored ?? []), ...ruled.restored],
    changed: earlier?.changed || ruled.tree !== state.from,
    phase: state.phase,
  };
  const isKept = ruled.verdict === "proposed" ? state.phase === "tests" : ruled.verdict !== "regressed";
  const assumed = asked?.default === undefined ? [] : [{ text: asked.default, question: asked.question }];
  return {
    rounds: [...state.rounds.slice(0, ruled.round - 1), round],
    since: Math.min(state.since, ruled.round - 1),
    checkpoint: isKept ? ruled : state.checkpoint,
    proposed: ruled.verdict === "proposed" ? round : undefined,
    from: ruled.next,
    notes: [...state.notes, ...assumed.map((note) => ({ ...note, assumed: true as const, heard: false }))],
    turn: undefined,
    inspection: undefined,
    restored: [],
    readings: [],
    waits: 0,
  };
}

/** A word on a proposed harness turns it down. After a reading that the machine could not finish, it starts a new turn. */
function onWord({ outcome, proposed, notes, phase, from, rounds, turn, pending }: State, text: string): Partial<State> {
  const last = rounds.at(-1);
  const isAnswer = outcome !== undefined && last !== undefined && notes.every(({ heard, assumed }) => heard || assumed);
  const note = { text, question: isAnswer ? questionOf(last) : undefined, refusal: proposed && phase, heard: false };
  const told = { notes: [...notes, note], proposed: undefined };
  if (outcome?.status === "error" && turn && pending?.op === "read")
    return { ...told, ...SETTLED, turn: undefined, from: turn.tree };
  return { ...told, from: proposed?.proposal?.fallback ?? from };
}

/** The proposed round becomes the checkpoint. If nothing is open in it, it is ruled on again, and may be done. */
function onApproval({ proposed, approvals, rounds }: State, by: "person" | "yes"): Partial<State> {
  if (!proposed) return {};
  const { tree, harness, harnessFiles: files, proposal, open } = proposed;
  return {
    harness,
    phase: "code",
    checkpoint: proposed,
    proposed: undefined,
    approvals: [...approvals, { by, files, dropped: proposal?.dropped ?? [] }],
    since: rounds.length,
    turn: open.length === 0 ? { tree, end: { how: "ended" }, again: true } : undefined,
  };
}

function onEdit({ turn, proposed }: State, tree: Tree, isHarness: boolean): Partial<State> {
  const byHand = isHarness || proposed ? true : turn?.byHand;
  if (turn) return { turn: { ...turn, tree, byHand }, ...SETTLED };
  return byHand ? { turn: { tree, end: { how: "ended" }, again: true, byHand }, proposed: undefined } : { from: tree };
}

/** After an error the run goes on just where it was. After any other ending, what ended it is behind it. */
function onReopen(state: State, limits: Limits): Partial<State> {
  // A base that was not ruled on is read from the start.
  const open = { outcome: undefined, cord: undefined, limits, ...(!state.baseline && { readings: [], ...SETTLED }) };
  if (state.outcome?.status === "error") return open;
  const limited = state.turn?.end.how === "limited" ? state.turn : undefined;
  return { ...open, since: state.rounds.length, ...(limited && { turn: undefined, from: limited.tree }) };
}
