// The part of the fold that is about steps: a parent's view of them, and a step's move onto the merged tree.
import { idsOf } from "../case.ts";
import type { Audit, Event, StepEvent } from "../events.ts";
import type { Tree } from "../reading.ts";
import { firstPhase, type State } from "../state.ts";
import { openCases } from "../target.ts";
import type { Terms } from "../terms.ts";
import { carried } from "./inheritance.ts";
import { isFinished, type StepState } from "./step.ts";

export const stepsOf = ({ steps = [] }: Terms): StepState[] => steps.map(({ name }) => ({ name, stage: "ready" }));

export function onStep(state: State, event: StepEvent): Partial<State> {
  const step = state.steps.find(({ name }) => name === event.step);
  const set = (change: Partial<StepState>): Partial<State> => ({
    steps: state.steps.map((one) => (one === step ? { ...one, ...change } : one)),
  });
  switch (event.type) {
    case "spawned":
    case "bounced":
      return set({ stage: "working" });
    case "returned": {
      const { report, cases } = event;
      return set({ report, cases, stage: isFinished(report.outcome) ? "finished" : "held" });
    }
    case "merging":
      return set({ stage: "merging", cases: undefined });
    case "merged":
      return {
        ...set({ stage: "merged", cases: undefined }),
        checkpoint: event,
        from: event.tree,
        head: event.commit,
        approvals: [...state.approvals, ...(step?.report?.approvals ?? [])],
      };
    case "woken":
      // A parent that was about to end goes on instead.
      return step?.stage === "held" ? { ...set({ stage: "ready" }), committed: undefined, pending: undefined } : {};
  }
}

/** What was its result is up for a ruling again, as the same round. After a conflict, the agent goes on instead. */
export function onRebase(state: State, event: Extract<Event, { type: "rebased" }>): Partial<State> {
  const { base, tree, harness, merged, audit, conflicts, checks, inherited, cases } = event;
  const { baseline, checkpoint, rounds } = state;
  const terms = { ...state.terms, checks };
  const moved = {
    terms,
    commit: base,
    base: tree,
    inherited: { ...inherited, cases },
    conflicts,
    unbent: unbentOn(state, tree),
    outcome: undefined,
    since: rounds.length,
  };
  // Its approved tests conflict with another step's, so they are written and approved anew.
  if (harness === undefined || !baseline || !checkpoint) {
    const phase = terms.steps ? "code" : firstPhase(terms);
    return { ...moved, harness: tree, from: tree, phase, approvals: [], baseline: undefined, checkpoint: undefined };
  }
  const standing = carried(state.inherited?.cases ?? [], checkpoint, cases);
  const open = idsOf(openCases(terms, standing));
  return {
    ...moved,
    harness,
    phase: "code",
    baseline: { ...baseline, flaky: [...new Set([...baseline.flaky, ...inherited.flaky])] },
    checkpoint: { ...checkpoint, tree: harness, cases: standing, open, shown: [], confirmed: 0 },
    from: conflicts ? merged : harness,
    turn: conflicts ? undefined : { tree: merged, end: { how: "ended" }, again: true, isMerge: true, audit },
  };
}

/** An audit has failed, and what it named is put back. */
export const onUnbent = ({ checkpoint, unbent = [] }: State, { harness, files }: Audit): Partial<State> => ({
  harness,
  checkpoint: checkpoint && { ...checkpoint, tree: harness },
  inspection: undefined,
  unbent: [...unbent, ...files],
});

/** On a new base, other steps may have changed those files again. */
export const unbentOn = ({ base, unbent }: State, tree: Tree): string[] | undefined =>
  tree === base ? unbent : undefined;
