// What a run has to teach: what the law ruled, and what was decided. An agent's story of its work does not count.
import { heldOutCheck } from "../held-out.ts";
import type { Tree } from "../reading.ts";
import { openIn, type State } from "../state.ts";

export type Span = { from: Tree; to: Tree };

/** It is about `cases`, and the files that differ in `span`. `place` is its round, or its number among the notes. */
export type Lesson = { place: number; cases: string[]; span: Span } & (
  | { kind: "pitfall"; broken: string[] }
  | { kind: "dead-end"; reason: string }
  | { kind: "decision"; question: string; answer: string; isAssumed: boolean }
);

type Of<Kind> = Extract<Lesson, { kind: Kind }>;

const visible = ({ terms }: State, ids: string[]): string[] =>
  ids.filter((id) => heldOutCheck(terms, id) === undefined);

/** The cases that were red at the base, and asked for. */
export const repairsOf = (state: State): string[] => visible(state, state.baseline?.open ?? []);

/** A case counts in the round that first broke it. `base` is the tree on which the run began, since a step's moves. */
export function breaksOf(state: State, base: Tree): Of<"pitfall">[] {
  const seen = new Set<string>();
  let from = base;
  return state.rounds.flatMap(({ verdict, broke, round, tree, isMerge, phase }): Of<"pitfall">[] => {
    if (verdict !== "regressed") {
      from = tree;
      return [];
    }
    const broken = visible(state, broke).filter((id) => !seen.has(id));
    for (const id of broken) seen.add(id);
    // What breaks only in a merge is no one change's doing.
    if (isMerge || phase === "steps") return [];
    const cases = [...new Set([...broken, ...repairsOf(state)])];
    return broken.length > 0 ? [{ kind: "pitfall", place: round, broken, cases, span: { from, to: tree } }] : [];
  });
}

/** A run that stopped while it still made progress, or by no doing of its own, shows no dead end. */
export function deadEndOf(state: State): Of<"dead-end"> | undefined {
  const { rounds, outcome, base } = state;
  const tried = rounds.findLast(({ tree, phase }) => tree !== base && phase !== "steps");
  if (!tried || outcome?.status !== "stopped" || rounds.at(-1)?.progress) return undefined;
  const { reason } = outcome;
  if (reason === "cord" || reason === "agent-failed") return undefined;
  // What an audit put back was not the agent's try.
  const span = { from: state.unbent ? state.harness : base, to: tried.tree };
  return { kind: "dead-end", place: rounds.length, reason, cases: visible(state, openIn(state)), span };
}

export function lessonsOf(state: State, began: Tree): Lesson[] {
  const span = { from: state.base, to: state.rounds.at(-1)?.tree ?? state.base };
  const about = { kind: "decision", cases: repairsOf(state), span } as const;
  const decisions = state.notes.flatMap(({ question, text, assumed, refusal, forSteps }, at): Lesson[] =>
    question === undefined || refusal || forSteps
      ? []
      : [{ ...about, place: at + 1, question, answer: text, isAssumed: assumed === true }],
  );
  const deadEnd = deadEndOf(state);
  return [...decisions, ...(deadEnd ? [deadEnd] : []), ...breaksOf(state, began)];
}
