// What a step tells its parent.
import { idsOf } from "../case.ts";
import type { Outcome } from "../events.ts";
import { seenRed } from "../proof/count.ts";
import { conductDoubts } from "../proof/proof.ts";
import { flakesOf, gatesFired, roundsOf, type State, spendByRung } from "../state.ts";
import { checkNames } from "../terms.ts";
import type { Report } from "./step.ts";

export function reportOf(state: State, outcome: Outcome): Report {
  const { base, harness, checkpoint, rounds, terms, approvals, unbent } = state;
  const [seen, known] = [seenRed(state), new Set(state.inherited?.proved)];
  const green = checkpoint?.cases.filter(({ status }) => status === "pass") ?? [];
  return {
    outcome: { ...outcome, notProved: undefined },
    rounds: roundsOf(state),
    base,
    checks: checkNames(terms),
    harness,
    isLoose: !!rounds.at(-1)?.harnessFiles.length,
    isAudited: rounds.at(-1)?.audit !== undefined,
    unbent,
    tree: checkpoint?.tree ?? base,
    commit: state.result?.commit ?? state.commit,
    flaky: flakesOf(state),
    fired: gatesFired(state),
    proved: idsOf(green).filter((id) => seen.has(id) && !known.has(id)),
    approvals,
    doubts: conductDoubts(state),
    rungs: spendByRung(state),
  };
}
