// The ruling on a branch: the law of a round, with the merge base as the checkpoint, no target, and nothing put back.

import { asCheckpoint } from "./acceptance.ts";
import { adopt } from "./adoption.ts";
import { byId, type Held, idsOf, isPlaceholder, isRed, isStandIn } from "./case.ts";
import { settle } from "./flakes.ts";
import { blocks, type Firing, oneEach } from "./gates/firing.ts";
import { overriddenLines } from "./gates/override.ts";
import { publicId } from "./held-out.ts";
import type { Inspection } from "./inspection.ts";
import { type Judgement, judge, owed, type SideNeed } from "./judgement.ts";
import { isUnguarded, listed, MOST_FILES, unreadLines } from "./proof/proof.ts";
import type { Broken, Reading, Tree } from "./reading.ts";
import { isRestated } from "./statement.ts";
import { checkNames, type Terms } from "./terms.ts";

export type Branch = {
  terms: Terms;
  /** The merge base's tree. */
  base: Tree;
  inspection: Inspection;
  /** A person has approved the branch's own harness. */
  isApproved: boolean;
  readingsOf(tree: Tree): Reading[];
};

export type BranchFiring = Firing & { approved?: true };

export type BranchRuling = {
  status: "green" | "red";
  /** The merge base's cases, the branch's, and the branch's under its own harness alone. */
  before: Held[];
  standing: Held[];
  own: Held[];
  open: string[];
  known: string[];
  fixed: string[];
  flaky: string[];
  /** The cases that the approved harness removes or switches off, and those that pass only under it. */
  dropped: string[];
  eased: string[];
  firings: BranchFiring[];
  /** Whether an approval of the harness could change what is red. */
  isApprovable: boolean;
};

/** On a branch the contract is a person's to change too. It still does not judge that branch. */
const guardsHarness = (firing: Firing): boolean => firing.guardsHarness === true || firing.gate === "contract";

export const stands = (firing: BranchFiring): boolean => blocks(firing) && !firing.approved;

const mayBeApproved = (firings: BranchFiring[], standing: Held[]): boolean =>
  firings.some((firing) => stands(firing) && guardsHarness(firing)) || standing.some(isRestated);

export function ruleOnBranch(branch: Branch): SideNeed | BranchRuling | { broken: Broken } {
  const { base, inspection, isApproved, readingsOf } = branch;
  // A goal with no target asks for no case.
  const terms = { ...branch.terms, goal: "", target: [], own: [] };
  const atBase = readingsOf(base);
  if (atBase.length === 0) return { tree: base, need: { why: "baseline", checks: checkNames(terms) } };
  const start = settle(terms, atBase, [], []);
  if (start.rerun) return { tree: base, ...start.rerun };
  const before = asCheckpoint(start.cases.filter((item) => !isStandIn(item)));

  const excused = { flaky: start.flaky, touched: atBase.flatMap(({ touched = [] }) => touched) };
  const judgement = judge({ terms, inspection, before, excused, readingsOf, isProposed: isApproved });
  if ("need" in judgement) return judgement;
  const unread = owed(judgement.sides, "final", () => true);
  if (unread) return unread;

  const { standing, dropped, eased } = isApproved
    ? adopt(before, inspection, judgement)
    : { standing: judgement.standing, dropped: [], eased: [] };
  const isDamage = damageIn(judgement, isApproved);
  const red = standing.filter(isRed);
  const [open, known] = [idsOf(red.filter(isDamage)), red.filter((item) => !isDamage(item))];

  // Where the merge base could not be measured, "it was red before" excuses nothing.
  const was = byId(before);
  const broken = atBase.findLast(({ only }) => !only)?.broken;
  const isHeldOut = ({ id }: Held): boolean => terms.checks.some(({ name, hidden }) => hidden && name === id);
  const isStillBroken = readingsOf(inspection.tree).some((reading) => reading.broken) || known.some(isHeldOut);
  if (broken && (isStillBroken || known.some(({ id }) => !was.has(id)))) return { broken };

  const firings = oneEach([...inspection.fired, ...judgement.fired]).map(
    (firing): BranchFiring =>
      isApproved && blocks(firing) && guardsHarness(firing) ? { ...firing, approved: true } : firing,
  );
  const now = byId(standing);
  const isFixed = (item: Held): boolean =>
    now.has(item.id) ? now.get(item.id)?.status === "pass" : isPlaceholder(item) && !dropped.includes(item.id);
  return {
    status: open.length > 0 || firings.some(stands) ? "red" : "green",
    before,
    standing,
    own: judgement.own.cases.filter((item) => !isStandIn(item)),
    open,
    known: idsOf(known),
    fixed: idsOf(before.filter((item) => isRed(item) && isFixed(item))),
    flaky: [...new Set([...start.flaky, ...judgement.flaky])],
    dropped,
    eased,
    firings,
    isApprovable: mayBeApproved(firings, standing),
  };
}

/** The ruling once `recorded`, its firings but for the approved ones, has met the overrides. */
export function withOverrides(ruling: BranchRuling, recorded: Firing[]): BranchRuling {
  const firings = [...ruling.firings.filter(({ approved }) => approved), ...recorded];
  const isApprovable = mayBeApproved(firings, ruling.standing);
  return { ...ruling, firings, isApprovable, status: ruling.open.length > 0 || firings.some(stands) ? "red" : "green" };
}

/** A regression, or a red test that the branch added. Under an approval only the own reading counts. */
function damageIn(judgement: Judgement, isApproved: boolean): (item: Held) => boolean {
  const { broke } = isApproved ? judgement.own : judgement;
  const added = [...judgement.standing, ...judgement.own.standing].filter(({ role }) => role === "added");
  const ids = new Set(idsOf([...broke, ...added]));
  return ({ id }) => ids.has(id);
}

/** Held-out cases go unnamed, since these lines are published. */
export function leftUnproved({ terms, inspection, isApproved }: Branch, ruling: BranchRuling): string[] {
  const cases = (ids: string[], noun: string, why: string): string[] =>
    listed(
      ids.map((id) => publicId(terms, id)),
      noun,
      why,
    );
  const [was, isKnown] = [byId(ruling.before), new Set(ruling.known)];
  const known = (test: (item: Held) => boolean): string[] =>
    idsOf(ruling.standing.filter((item) => isKnown.has(item.id) && test(item)));
  return [
    ...listed(isApproved ? inspection.harnessFiles : [], "harness file", "taken as approved", MOST_FILES),
    ...cases(ruling.dropped, "case", "dropped with that approval"),
    ...overriddenLines(ruling.firings),
    ...unreadLines(inspection.unread),
    ...cases(known(isUnguarded), "known failure", "still red, and unguarded"),
    ...cases(
      known(({ id }) => !was.has(id)),
      "red case",
      "that could not run at the merge base",
    ),
    ...cases(idsOf(ruling.standing.filter(({ status, basis }) => status === "skip" && !basis)), "case", "skipped"),
  ];
}
