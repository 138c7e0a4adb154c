// The hard limits: rounds, time, tokens and cost.
import type { Brake, Now } from "./events.ts";
import type { Ms } from "./reading.ts";
import { type State, usageOf } from "./state.ts";
import { DEFAULT_LIMITS, type Limits, type Terms } from "./terms.ts";
import { METERS, type Meter } from "./usage.ts";

/** In the order in which they are named when several fall together. */
const BRAKES = ["time", "tokens", "cost", "rounds"] as const;

function used(state: State, clock: Ms): Record<Brake, number> {
  const { tokens = 0, cost = 0 } = usageOf(state);
  return { time: clock, tokens, cost, rounds: state.rounds.length };
}

export function usedUp(state: State, clock: Ms): Brake[] {
  const amounts = used(state, clock);
  return BRAKES.filter((brake) => amounts[brake] >= state.limits[brake]);
}

/** The brake that stops an agent now, also in mid-round. */
export const spendBrake = (state: State, clock: Ms): Brake | undefined =>
  state.braked ?? usedUp(state, clock).find((brake) => brake !== "rounds");

/** The `spent` key of the judges in the latest order, which is a reading. */
export const judgesKey = ({ orders }: State): string => `judge-read-${orders}`;

/** The last round is still read when a limit is used up, but its judges may not spend a whole limit again. */
export const judgesBrake = (state: State): Meter | undefined =>
  METERS.find((meter) => (state.spent[judgesKey(state)]?.[meter] ?? 0) >= state.limits[meter]);

export function left(state: State, clock: Ms): Record<Brake, number> {
  const amounts = used(state, clock);
  const of = (brake: Brake): number => Math.max(0, state.limits[brake] - amounts[brake]);
  return { time: of("time"), tokens: of("tokens"), cost: of("cost"), rounds: of("rounds") };
}

/** The default `time` grows to 20 baseline readings. */
export const limitsFor = (terms: Terms, baselineTook: Ms): Limits => ({
  ...DEFAULT_LIMITS,
  time: Math.max(DEFAULT_LIMITS.time, 20 * baselineTook),
  ...terms.limits,
});

/** A person who reopens a run grants each limit that is used up once more. */
export function renewed(state: State): Limits {
  const granted = state.baseline?.limits ?? state.limits;
  const amounts = used(state, state.clock);
  const anew = usedUp(state, state.clock).map((brake) => [brake, amounts[brake] + granted[brake]]);
  return { ...state.limits, ...Object.fromEntries(anew) };
}

const LEAST_GRACE = 15_000;

/** The last round is still read when time is up, but a check that hangs then cannot hold the run for long. */
export const readingTime = (state: State, clock: Ms): Ms | undefined =>
  state.baseline && Math.round(Math.max(left(state, clock).time, 3 * state.baseline.took, LEAST_GRACE));

const [FIRST_WAIT, LONGEST_WAIT] = [5_000, 900_000];

/** When to try a rate-limited agent again; undefined where that would be after the run's time. */
export function wakeAt(state: State, reset: number | undefined, now: Now): number | undefined {
  const backOff = now.at + Math.min(FIRST_WAIT * 2 ** state.waits, LONGEST_WAIT);
  const until = reset !== undefined && reset > now.at ? reset : backOff;
  return until - now.at < left(state, now.clock).time ? until : undefined;
}

/** Why the action in hand must end now, if it must. A reading is cut only by the cord, or by what its judges spend. */
export function cutReason(state: State, clock: Ms): Brake | "cord" | undefined {
  const op = state.pending?.op;
  if (op === "work") return state.cord ? "cord" : spendBrake(state, clock);
  return op !== "commit" && state.cord === "now" ? "cord" : judgesBrake(state);
}
