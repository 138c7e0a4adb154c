// What a step tells its parent.
import type { Outcome } from "../events.ts";
import { conductDoubts } from "../proof.ts";
import { flakesOf, gatesFired, roundsOf, type State, spendByRung } from "../state.ts";
import { checkNames } from "../terms.ts";
import type { Report } from "./step.ts";

export function reportOf(state: State, outcome: Outcome): Report {
  const { base, harness, checkpoint, terms, approvals } = state;
  return {
    outcome: { ...outcome, notProved: undefined },
    rounds: roundsOf(state),
    base,
    checks: checkNames(terms),
    harness,
    tree: checkpoint?.tree ?? base,
    commit: state.result?.commit ?? state.commit,
    flaky: flakesOf(state),
    fired: gatesFired(state),
    approvals,
    doubts: conductDoubts(state),
    rungs: spendByRung(state),
  };
}
