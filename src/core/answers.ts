// The part of the fold that is about people: a word, an approval, an edit, a reopening.
import { questionOf } from "./events.ts";
import type { Tree } from "./reading.ts";
import { SETTLED, type State } from "./state.ts";
import { stepsOf } from "./steps/fold.ts";
import type { Limits } from "./terms.ts";

/** A word on a proposed harness turns it down. After a reading that the machine could not finish, it starts a new turn. */
export function onWord(state: State, text: string): Partial<State> {
  const { outcome, proposed, notes, phase, from, rounds, turn, pending, steps } = state;
  const last = rounds.at(-1);
  const isAnswer = outcome !== undefined && last !== undefined && notes.every(({ heard, assumed }) => heard || assumed);
  const note = { text, question: isAnswer ? questionOf(last) : undefined, refusal: proposed && phase, heard: false };
  const forSteps = steps.some(({ stage }) => ["ready", "working", "held"].includes(stage)) || undefined;
  const told = { notes: [...notes, { ...note, forSteps }], proposed: undefined };
  // With no step left to tell, the run gets an agent of its own.
  if (outcome && last?.phase === "steps") return { ...told, phase: "code" };
  if (outcome?.status === "error" && turn && pending?.op === "read")
    return { ...told, ...SETTLED, turn: undefined, from: turn.tree };
  return { ...told, from: proposed?.proposal?.fallback ?? from };
}

/** The proposed round becomes the checkpoint. If nothing is open in it, it is ruled on again, and may be done. */
export function onApproval({ proposed, approvals, rounds, ...state }: State, by: "person" | "yes"): Partial<State> {
  if (!proposed) return {};
  const rung = state.terms.ladders && state.phase in state.terms.ladders ? 0 : state.rung;
  if (state.phase === "plan" && state.plan) {
    const terms = { ...state.terms, steps: state.plan.steps, checks: [...state.terms.checks, ...state.plan.checks] };
    return { terms, rung, phase: "steps", steps: stepsOf(terms), proposed: undefined };
  }
  const { tree, harness, harnessFiles: files, proposal, open } = proposed;
  return {
    harness,
    rung,
    phase: "code",
    checkpoint: proposed,
    proposed: undefined,
    approvals: [
      ...approvals,
      { by, files, dropped: proposal?.dropped ?? [], ...(proposal?.eased && { eased: proposal.eased }) },
    ],
    since: rounds.length,
    turn: open.length === 0 ? { tree, end: { how: "ended" }, again: true } : undefined,
  };
}

export function onEdit({ turn, proposed }: State, tree: Tree, isHarness: boolean): Partial<State> {
  const byHand = isHarness || proposed ? true : turn?.byHand;
  if (turn) return { turn: { ...turn, tree, byHand }, ...SETTLED };
  return byHand ? { turn: { tree, end: { how: "ended" }, again: true, byHand }, proposed: undefined } : { from: tree };
}

/** After an error the run goes on just where it was. After any other ending, what ended it is behind it. */
export function onReopen(state: State, limits: Limits): Partial<State> {
  // A base that was not ruled on is read from the start.
  const steps = state.steps.map((step) => (step.stage === "held" ? { ...step, stage: "ready" as const } : step));
  const released = { outcome: undefined, cord: undefined, braked: undefined, handedAt: undefined };
  const open = { ...released, limits, steps, ...(!state.baseline && { readings: [], ...SETTLED }) };
  if (state.outcome?.status === "error") return open;
  const limited = state.turn?.end.how === "limited" ? state.turn : undefined;
  return { ...open, since: state.rounds.length, ...(limited && { turn: undefined, from: limited.tree }) };
}
