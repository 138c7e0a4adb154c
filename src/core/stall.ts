// What counts as progress, and when a run has stopped making any.
import { type Held, isRed, weigh } from "./case.ts";
import { normalise } from "./normalise.ts";
import { recentRounds, type State } from "./state.ts";

const failureOf = ({ id, message }: Held): string => `${id}\n${normalise(message ?? "")}`;
const failuresOf = (standing: readonly Held[]): string[] => standing.filter(isRed).map(failureOf);
const signatureOf = (standing: readonly Held[]): string => failuresOf(standing).sort().join("\0");

/** The damage of the round before, if the agent was repairing it. */
export function damageBefore({ rounds, from, checkpoint }: State): number {
  return from === checkpoint?.tree ? 0 : (rounds.at(-1)?.damage ?? 0);
}

export function isProgress(state: State, standing: readonly Held[], open: readonly Held[], damage: number): boolean {
  if (damage < damageBefore(state)) return true;
  if (damage > 0) return false;
  const earlier = [state.baseline, ...state.rounds].map((ruling) => ruling?.cases ?? []);

  const reds = (cases: readonly Held[]): number => weigh(cases.filter(isRed));
  if (reds(standing) < reds(state.checkpoint?.cases ?? [])) {
    // Adding a red test and taking it away again is fewer red cases, and nothing new.
    const signature = signatureOf(standing);
    if (!earlier.some((cases) => signatureOf(cases) === signature)) return true;
  }
  const seen = new Set(earlier.flatMap(failuresOf));
  // A pattern that matches nothing is open, but it is no case, and no ruling holds it.
  const cases = new Set(standing);
  return open.some((item) => cases.has(item) && item.role !== "added" && !item.lost && !seen.has(failureOf(item)));
}

export function stall(state: State): "stalled" | "oscillating" | undefined {
  const idle = recentRounds(state).slice(-state.limits.stall);
  if (idle.length < state.limits.stall || idle.some(({ progress }) => progress)) return undefined;
  // Failures alternate when they come back to what they were after being something else, within the stall or just before.
  const signatures = [state.baseline, ...state.rounds]
    .slice(-Math.max(idle.length + 1, 3))
    .map((ruling) => signatureOf(ruling?.cases ?? []))
    .filter((signature, index, all) => signature !== all[index - 1]);
  const returns = signatures.length - new Set(signatures).size;
  return returns > 0 && signatures.length > Math.min(idle.length, 3) ? "oscillating" : "stalled";
}
