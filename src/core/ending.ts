// Whether a run ends here, and why. The order of the tests below is the order of precedence.
import { spendBrake, usedUp } from "./brakes.ts";
import { type Brake, type Outcome, questionOf } from "./events.ts";
import type { Ms } from "./reading.ts";
import { stall } from "./stall.ts";
import { type Round, recentRounds, roundsOf, type State } from "./state.ts";
import { isOpenEnded, ladderOf, needsReview } from "./terms.ts";
import { isStruckOut } from "./tripwires.ts";

export function ending(state: State, clock: Ms): Outcome | "climb" | "approve" | undefined {
  const recent = recentRounds(state);
  const last = recent.at(-1);

  if (last && isStruckOut(state.rounds.map(isTripped))) return { status: "stopped", reason: "tripwire" };
  if (isAlreadyGreen(state) && !isOpenEnded(state.terms)) return { status: "done", reason: "already-green" };
  if (last?.verdict === "green") return finished(state);
  if (state.cord) return CORD;
  if (state.proposed) return approval(state, state.proposed);
  const question = last && questionOf(last);
  if (question !== undefined) return { status: "waiting", reason: "question", message: question };
  const spent = spendBrake(state, clock);
  if (spent) return braked(state, spent);
  if (last?.end.how === "limited") return outwaited(last.end.message);

  const failure = agentFailure(recent) ?? (last?.changed ? unwitnessed(state) : undefined);
  if (failure) return failure;
  const stalled = stall(state);
  if (stalled && state.rung + 1 >= ladderOf(state.terms, state.phase).length)
    return { status: "stopped", reason: stalled };
  if (usedUp(state, clock).includes("rounds")) return braked(state, "rounds");
  return stalled && "climb";
}

/** The ending of a run whose last round is green. */
export function finished(state: State): Outcome {
  if (needsReview(state.terms) || state.steps.some(({ report }) => report?.outcome.reason === "review")) return REVIEW;
  return { status: "done", reason: roundsOf(state) === 0 ? "already-green" : "verified" };
}

export const braked = ({ terms }: State, reason: Brake): Outcome => ({
  status: "stopped",
  reason,
  ...(!(terms.steps || terms.plan || terms.step) && {
    hint: "The task may be too large for one run. `andon run --plan` has the agent split it into checked steps.",
  }),
});

const isTripped = ({ restored }: Round): boolean => restored.some(({ fired }) => fired.length > 0);

/** `--yes` covers new tests, and never a change to one that was there. */
function approval({ terms, phase }: State, round: Round): Outcome | "approve" {
  const question = questionOf(round);
  if (terms.testsFirst === "yes" && round.proposal?.isOnlyNew && question === undefined) return "approve";
  const what =
    {
      plan: "A plan waits for your approval.",
      tests: "New tests are red, and wait for your approval.",
    }[phase as string] ?? "A change to the harness waits for your approval.";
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

/** The work is there, and no further round could show that its cases can fail. */
function unwitnessed({ checkpoint }: State): Outcome | undefined {
  const open = new Set(checkpoint?.open);
  const cases = checkpoint?.cases.filter(({ id }) => open.has(id)) ?? [];
  const [first] = cases;
  if (!first || !cases.every(({ role, unproved, vacuous }) => role === "target" && unproved && !vacuous)) return;
  return {
    status: "stopped",
    reason: "stalled",
    message: `${first.id} is red, and no work on the code can change that. ${first.message}`,
    hint: "Take the work with `andon accept --partial`, and give a predicate a `counter` input on which it is false.",
  };
}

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
  // Each step that is held decides for itself.
  if (outcome && state.phase === "steps" && state.steps.some(({ stage }) => stage !== "merged"))
    return usedUp(state, state.clock).every((brake) => brake === "rounds");
  if (outcome?.status !== "stopped") return outcome === undefined || outcome.status === "error";
  return (
    !["stalled", "oscillating", "tripwire", "unmet"].includes(outcome.reason) && usedUp(state, state.clock).length === 0
  );
}
