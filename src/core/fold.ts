// A run's state is a fold over its events. The fold never judges, so a newer andon never re-judges an old run.
import { onApproval, onEdit, onReopen, onWord } from "./answers.ts";
import type { Action, Event, Ruled } from "./events.ts";
import { type Firing, gatesOf } from "./gates/firing.ts";
import { withFailures } from "./recall.ts";
import { firstPhase, SETTLED, type State } from "./state.ts";
import { onRebase, onStep, onUnbent, stepsOf } from "./steps/fold.ts";
import { isBusy } from "./steps/step.ts";
import { DEFAULT_LIMITS, ladderOf } from "./terms.ts";
import { higher } from "./usage.ts";

export function replay(events: readonly Event[]): State {
  const [first, ...rest] = events;
  if (first?.type !== "started") throw new Error("A run's first event must be `started`.");
  const { terms, tree, base: commit, inherited, cases = [] } = first;
  const limits = { ...DEFAULT_LIMITS, ...terms.limits };
  const counters = { since: 0, rung: 0, waits: 0, orders: 0, clock: 0 };
  const lists = { rounds: [], readings: [], restored: [], approvals: [], notes: [], fired: [] };
  const tables = { spent: {}, turns: {}, coverage: {}, failures: {} };
  const trees = { base: tree, harness: tree, from: tree };
  return rest.reduce(fold, {
    terms,
    limits,
    commit,
    phase: firstPhase(terms),
    steps: stepsOf(terms),
    inherited: inherited && { ...inherited, cases },
    ...tables,
    ...trees,
    ...counters,
    ...lists,
  });
}

export function fold(state: State, event: Event): State {
  return { ...state, ...change(state, event), clock: Math.max(state.clock, event.clock) };
}

function change(state: State, event: Event): Partial<State> {
  switch (event.type) {
    case "ordered":
      return { ...onOrder(state, event.action), pending: event.action, orders: state.orders + 1 };
    case "launched":
      return event.key === state.pending?.key && state.launched === undefined
        ? { ...onPrompt(state), launched: event.slot }
        : {};
    case "handed":
      return { ...onPrompt(state), ...(event.unread && { notes: state.notes }), handedAt: event.at };
    case "claimed":
      return { session: event.session };
    case "braked":
      return { braked: event.by };
    case "spawned":
    case "returned":
    case "merging":
    case "bounced":
    case "merged":
    case "woken":
      return onStep(state, event);
    case "rebased":
      return onRebase(state, event);
    case "spent": {
      const total = higher(state.spent[event.key], event.total);
      return total ? { spent: { ...state.spent, [event.key]: total } } : {};
    }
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
      return {
        cord: (state.pending?.op === "work" || state.steps.some(isBusy)) && !state.cord ? "after-reading" : "now",
      };
    case "edited":
      return { ...onEdit(state, event.tree, event.isHarness === true), submitted: { tree: event.tree, at: event.at } };
    case "ended":
      return { outcome: event.outcome, committed: undefined };
    case "reopened":
      return onReopen(state, event.limits);
    case "noticed":
      return {
        noSandbox: state.noSandbox ?? event.noSandbox,
        ...(event.isDoubt && { doubts: [...(state.doubts ?? []), event.text] }),
      };
    case "unhooked":
      return { unhooked: [...new Set(state.unhooked).add(event.round)] };
    case "refused":
      return { fired: withGates(state, event.fired) };
    case "started":
    case "accepted":
      return {};
  }
}

const withGates = ({ fired }: State, firings: Firing[]): string[] => [...new Set([...fired, ...gatesOf(firings)])];

function onPrompt({ notes, turns, pending, terms, phase }: State): Partial<State> {
  const heard = { notes: notes.map((note) => ({ ...note, heard: true })) };
  if (pending?.op !== "work") return heard;
  const { key, rung } = pending;
  return { ...heard, turns: { ...turns, [key]: { rung, agent: ladderOf(terms, phase)[rung] ?? "" } } };
}

function onOrder({ turn, waits }: State, action: Action): Partial<State> {
  if (action.op === "commit") return { proof: action.proof };
  // A turn that met a rate limit is no round: its files are where the next try starts.
  return action.op === "sleep" && turn ? { turn: undefined, from: turn.tree, waits: waits + 1 } : {};
}

function onResult(state: State, result: Extract<Event, { type: "finished" }>): Partial<State> {
  if (result.op === "work") {
    const { tree, end, asked, plan, at } = result;
    const left = { submitted: { tree, at }, handedAt: undefined, plan: plan?.draft ?? state.plan };
    return { turn: { tree, end, asked, plan }, inspection: undefined, ...left };
  }
  if (result.op === "gather") {
    const { tree, harness, at } = result;
    return { turn: { tree, end: { how: "ended" } }, harness, inspection: undefined, submitted: { tree, at } };
  }
  if (result.op === "inspect") return { inspection: result };
  if (result.op === "restore" && state.turn && state.pending?.op === "restore") {
    const restored = [...state.restored, { files: result.files, fired: state.pending.fired }];
    // An audit is of one tree, so the step will be merged again.
    const { audit, ...turn } = state.turn;
    const isFailed = audit?.harness === state.pending.to && audit.files.length > 0;
    return { turn: { ...turn, tree: result.tree }, restored, ...(isFailed && onUnbent(state, audit)) };
  }
  if (result.op === "read") {
    const { tree, coverage = [] } = result;
    return {
      readings: [...state.readings, result],
      failures: withFailures(state, result),
      coverage: { ...state.coverage, [tree]: [...(state.coverage[tree] ?? []), ...coverage] },
    };
  }
  if (result.op === "survey") {
    const { tree, radius, untested, unmeasured, literals, gaps } = result;
    return { survey: { tree, radius, untested, unmeasured, literals, gaps } };
  }
  if (result.op !== "commit" || state.pending?.op !== "commit") return {};
  return { committed: state.pending.outcome, result: { commit: result.commit, branch: result.branch } };
}

function onRuling(state: State, ruled: Ruled): Partial<State> {
  if (!state.turn) return {};
  const { end, asked, isMerge, audit } = state.turn;
  const earlier = state.rounds[ruled.round - 1];
  const round = {
    ...ruled,
    end: earlier?.end ?? end,
    asked,
    isMerge,
    audit,
    restored: [...(earlier?.restored ?? []), ...ruled.restored],
    changed: earlier?.changed || ruled.tree !== state.from,
    // A step that was green from the start has had no round, and its merge is none.
    phase: isMerge ? (earlier?.phase ?? "steps") : state.phase,
  };
  const isKept = ruled.verdict === "proposed" ? state.phase === "tests" : ruled.verdict !== "regressed";
  const assumed = asked?.default === undefined ? [] : [{ text: asked.default, question: asked.question }];
  return {
    rounds: [...state.rounds.slice(0, ruled.round - 1), round],
    since: Math.min(state.since, ruled.round - 1),
    checkpoint: isKept ? ruled : state.checkpoint,
    proposed: ruled.verdict === "proposed" ? round : undefined,
    from: ruled.next,
    conflicts: ruled.verdict === "green" ? undefined : state.conflicts,
    fired: withGates(state, [...ruled.restored.flatMap((step) => step.fired), ...ruled.fired]),
    notes: [...state.notes, ...assumed.map((note) => ({ ...note, assumed: true as const, heard: false }))],
    turn: undefined,
    inspection: undefined,
    restored: [],
    readings: [],
    waits: 0,
  };
}
