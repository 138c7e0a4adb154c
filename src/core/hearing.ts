// What every kind of ruling on a round starts from.
import { byId, type Held, idsOf, isRed, weigh } from "./case.ts";
import type { Findings, Ruled, Submitted } from "./events.ts";
import { findingsOf } from "./findings.ts";
import type { Inspection } from "./inspection.ts";
import type { Judgement } from "./judgement.ts";
import { roundInHand, type State } from "./state.ts";
import { openCases } from "./target.ts";

export type Hearing = {
  state: State;
  checkpoint: Findings;
  turn: Submitted;
  inspection: Inspection;
  judgement: Judgement;
};

/** The ruling that keeps the round, with this standing. */
export function kept(
  { state, checkpoint, turn, inspection, judgement }: Hearing,
  standing: Held[],
  broke: Held[] = [],
): Ruled {
  const { sides, checks, flaky } = judgement;
  const open = openCases(state.terms, standing);
  return {
    type: "ruled",
    round: roundInHand(state),
    ...findingsOf(turn.tree, sides[0]?.readings ?? [], { standing, open, broke, flaky }),
    checks,
    harness: state.harness,
    verdict: "kept",
    progress: true,
    fixed: fixedSince(checkpoint, standing),
    broke: idsOf(broke),
    damage: weigh(broke),
    hidden: new Set([...open, ...broke].filter(({ lost }) => lost === "hidden")).size,
    next: turn.tree,
    restored: state.restored.filter(({ files }) => files.length > 0),
    fired: [...inspection.fired, ...judgement.fired],
    harnessFiles: inspection.harnessFiles,
    unread: inspection.unread,
  };
}

function fixedSince(checkpoint: Findings, standing: readonly Held[]): string[] {
  const now = byId(standing);
  const isFixed = ({ id, role, kind }: Held): boolean =>
    now.has(id) ? now.get(id)?.status === "pass" : role !== "added" && kind !== undefined;
  return idsOf(checkpoint.cases.filter((item) => isRed(item) && item.role !== "owed" && isFixed(item)));
}
