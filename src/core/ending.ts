// Whether a run ends here, and why. The order of the tests below is the order of precedence.
import { spendBrake, usedUp } from "./brakes.ts";
import { type Outcome, questionOf } from "./events.ts";
import type { Ms } from "./reading.ts";
import { stall } from "./stall.ts";
import { type Round, recentRounds, type State } from "./state.ts";
import { isOpenEnded, needsReview } from "./terms.ts";
import { isStruckOut } from "./tripwires.ts";

export function ending(state: State, clock: Ms): Outcome | "climb" | "approve" | undefined {
  const recent = recentRounds(state);
  const last = recent.at(-1);
  const review = needsReview(state.terms);

  if (last && isStruckOut(state.rounds.map(isTripped))) return { status: "stopped", reason: "tripwire" };
  if (isAlreadyGreen(state) && !isOpenEnded(state.terms)) return { status: "done", reason: "already-green" };
  if (last?.verdict === "green") return review ? REVIEW : { status: "done", reason: "verified" };
  if (state.cord) return CORD;
  if (state.proposed) return approval(state, state.proposed);
  const question = last && questionOf(last);
  if (question !== undefined) return { status: "waiting", reason: "question", message: question };
  const spent = spendBrake(state, clock);
  if (spent) return { status: "stopped", reason: spent };
  if (last?.end.how === "limited") return outwaited(last.end.message);

  const failure = agentFailure(recent);
  if (failure) return failure;
  const stalled = stall(state);
  if (stalled && state.rung + 1 >= state.terms.ladder.length) return { status: "stopped", reason: stalled };
  if (usedUp(state, clock).includes("rounds")) return { status: "stopped", reason: "rounds" };
  return stalled && "climb";
}

const isTripped = ({ restored }: Round): boolean => restored.some(({ fired }) => fired.length > 0);

/** `--yes` covers new tests, and never a change to one that was there. */
function approval({ terms, phase }: State, round: Round): Outcome | "approve" {
  const question = questionOf(round);
  if (terms.testsFirst === "yes" && round.proposal?.isOnlyNew && question === undefined) return "approve";
  const what =
    phase === "tests"
      ? "New tests are red, and wait for your approval."
      : "A change to the harness waits for your approval.";
  return {
    status: "waiting",
    reason: "approval",
    message: question === undefined ? what : `${what} The agent says: ${question}`,
  };
}

export const CORD: Outcome = { status: "stopped", reason: "cord" };

const REVIEW: Outcome = {
  status: "waiting",
  reason: "review",
  message: "Nothing regressed, but no check decides this goal, so a person must review the change.",
};

export const outwaited = (message: string): Outcome => ({
  status: "stopped",
  reason: "time",
  message: `The agent's rate or quota limit resets only after the run's time is up: ${message}`,
});

/** A note from a person asks for a round even then. */
const isAlreadyGreen = ({ baseline, rounds, notes }: State): boolean =>
  baseline?.open.length === 0 && rounds.length === 0 && notes.length === 0;

function agentFailure(recent: Round[]): Outcome | undefined {
  const end = recent.at(-1)?.end;
  const stopped = { status: "stopped", reason: "agent-failed" } as const;
  if (end?.how === "refused") return { ...stopped, message: end.message, hint: end.hint };
  const vain = recent.slice(-2).filter((round) => round.end.how === "crashed" && !round.changed);
  if (end?.how !== "crashed" || vain.length < 2) return undefined;
  return { ...stopped, message: `The agent crashed twice in a row and changed nothing: ${end.message}` };
}

/** Whether the run can go on as it is, with no new word or limit from a person. */
export function mayResume(state: State): boolean {
  const { outcome } = state;
  // A person's edit is ruled on before anything else.
  if (state.turn?.byHand) return true;
  if (outcome?.status !== "stopped") return outcome === undefined || outcome.status === "error";
  return !["stalled", "oscillating", "tripwire"].includes(outcome.reason) && usedUp(state, state.clock).length === 0;
}
