// What a run has to teach.
import { expect, test } from "vitest";
import { breaksOf, deadEndOf, lessonsOf } from "../../src/core/factory/lessons.ts";
import { play } from "./world.ts";

const checks = [{ name: "tests" }, { name: "secret", hidden: true }];
const BASE = { total: "-", a: "+", b: "+", "secret > c": "+" };
const DONE = { ...BASE, total: "+" };
const TOTAL = ["tests > total"];
const span = (from, to) => ({ from: JSON.stringify(from), to: JSON.stringify(to) });
const stateAfter = (turns, limits = {}) => play(BASE, turns, { checks, limits: { stall: 9, ...limits } }).state;

test("a pitfall is a case in the round that first broke it, from the last tree that was kept", () => {
  const [kept, first, second] = [
    { ...BASE, total: "- other" },
    { ...BASE, a: "-" },
    { ...BASE, a: "-", b: "-" },
  ];
  const state = stateAfter([first, kept, second, { ...BASE, "secret > c": "-" }, DONE]);
  expect(lessonsOf(state, state.base)).toEqual([
    { kind: "pitfall", place: 1, broken: ["tests > a"], cases: ["tests > a", ...TOTAL], span: span(BASE, first) },
    { kind: "pitfall", place: 3, broken: ["tests > b"], cases: ["tests > b", ...TOTAL], span: span(kept, second) },
  ]);
  for (const merge of [{ isMerge: true }, { phase: "steps" }])
    expect(breaksOf({ ...state, rounds: [{ ...state.rounds[0], ...merge }] }, state.base)).toEqual([]);
  const afterMerge = [{ ...state.rounds[0], isMerge: true }, state.rounds[0]];
  expect(breaksOf({ ...state, rounds: afterMerge }, state.base)).toEqual([]);
});

test("a dead end is the last change of a run that stopped without progress, by its own doing", () => {
  const tried = { ...BASE, $code: 1 };
  const state = stateAfter([tried, BASE], { stall: 2 });
  expect(lessonsOf(state, state.base)).toEqual([
    { kind: "dead-end", place: 2, reason: "stalled", cases: TOTAL, span: span(BASE, tried) },
  ]);
  const outcomes = [
    undefined,
    { status: "waiting" },
    ...["cord", "agent-failed"].map((reason) => ({ status: "stopped", reason })),
  ];
  const others = [
    ...outcomes.map((outcome) => ({ ...state, outcome })),
    { ...state, rounds: [{ ...state.rounds[0], phase: "steps" }] },
    stateAfter([BASE], { stall: 1 }),
    stateAfter([{ ...BASE, total: "- other" }], { rounds: 1 }),
  ];
  expect(others.filter(deadEndOf)).toEqual([]);
});

test("a decision is an answer to the agent's question, given or assumed", () => {
  const turns = [{ question: "Name?", default: "sum" }, { question: "Cents?" }].map((asked) => ({ tree: BASE, asked }));
  const { state } = play(BASE, [...turns, DONE], { checks })
    .record({ type: "told", text: "Yes." })
    .answer({ type: "told", text: "Hurry." });
  const about = { kind: "decision", cases: TOTAL, span: span(BASE, DONE) };
  expect(lessonsOf(state, state.base)).toEqual([
    { ...about, place: 1, question: "Name?", answer: "sum", isAssumed: true },
    { ...about, place: 2, question: "Cents?", answer: "Yes.", isAssumed: false },
  ]);
  const notes = [{ refusal: "tests" }, { forSteps: true }].map((more) => ({ question: "Cents?", ...more }));
  expect(lessonsOf({ ...state, notes, rounds: [], baseline: undefined }, state.base)).toEqual([]);
});

test("a pitfall's change counts from the last kept tree, past rounds that were not", () => {
  const [first, second] = [
    { ...BASE, a: "-" },
    { ...BASE, b: "-" },
  ];
  const state = stateAfter([first, second, DONE]);
  expect(breaksOf(state, state.base).map((lesson) => lesson.span)).toEqual([span(BASE, first), span(BASE, second)]);
});
