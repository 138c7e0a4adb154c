// Rulings that put a harness before a person: tests that were written first, and a test that should change.

import { adopt } from "./adoption.ts";
import { byId, type Held, idsOf, isPlaceholder, isRed } from "./case.ts";
import type { Ruled } from "./events.ts";
import { blocks } from "./gates/firing.ts";
import { type Hearing, kept } from "./hearing.ts";
import type { Proposal } from "./inspection.ts";
import { normalise } from "./normalise.ts";
import type { State } from "./state.ts";
import { isRestated } from "./statement.ts";

export function proposeChange(hearing: Hearing, { harness, fallback }: Proposal): Ruled {
  const { checkpoint, inspection, judgement } = hearing;
  const { standing, dropped, eased } = adopt(checkpoint.cases, inspection, judgement);
  const broke = idsOf(turnedRed(checkpoint.cases, standing));
  const proposal = { fallback, dropped, ...(eased.length > 0 && { eased }) };
  return { ...kept(hearing, standing), verdict: "proposed", broke, harness, proposal };
}

/** While tests are written the ratchet rests, and every round is set against the base. Having no tests is no case. */
export const standingAtBase = ({ baseline }: State): Held[] =>
  baseline?.cases.filter((item) => !(isPlaceholder(item) && item.silent)) ?? [];

/** Only a witness is progress: a case that is red because the goal is not met yet. */
export function ruleOnTests(hearing: Hearing): Ruled {
  const { state, inspection, judgement } = hearing;
  const before = standingAtBase(state);
  const adopted = adopt(before, inspection, judgement);
  const isPlain = hasWitness(hearing, adopted.standing);
  const standing = isPlain ? adopted.standing : withChangedFailures(adopted.standing, judgement.own.standing);
  const broke = idsOf(turnedRed(before, standing));
  const ruling = { ...kept(hearing, standing), fixed: [], harness: inspection.tree };
  if (!hasWitness(hearing, standing)) return { ...ruling, progress: false };

  const { dropped } = adopted;
  const isChange = inspection.isRewrite || dropped.length > 0 || broke.length > 0 || ruling.fired.some(blocks);
  // With no tests before, there is nothing to weaken, and nothing else that could have failed.
  const hadPasses = before.some((item) => item.status === "pass" && !isOfLinter(state, item));
  const isNew = (inspection.isFirst === true && !hadPasses) || (isPlain && !isChange);
  const isOnlyNew = isNew && !judgement.standing.some(isRestated);
  const fallback = inspection.proposal?.fallback ?? inspection.tree;
  return { ...ruling, verdict: "proposed", broke, proposal: { fallback, dropped, isOnlyNew } };
}

/** Green tests that now fail by themselves. */
function turnedRed(before: readonly Held[], standing: readonly Held[]): Held[] {
  const was = byId(before);
  return standing.filter((item) => isRed(item) && !item.lost && !isOpaque(item) && was.get(item.id)?.status === "pass");
}

/** A bare check or a placeholder, which does not say which test failed. */
const isOpaque = (item: Held): boolean => isPlaceholder(item) || item.id === item.check;

const isOfLinter = ({ terms }: State, item: Held): boolean =>
  terms.checks.some(({ name, pin }) => name === item.check && pin === "config");

/** A lint finding or a syntax error is no witness. */
function hasWitness({ state, inspection }: Hearing, standing: readonly Held[]): boolean {
  const red = standing.filter((item) => item.role === "target" && isRed(item) && !item.lost);
  if (inspection.harnessFiles.length === 0) return false;
  if (inspection.unread.some(({ unparsed }) => unparsed) && red.some(isOpaque)) return false;
  return red.some((item) => !isOfLinter(state, item) && (isPlaceholder(item) ? !item.silent : !item.kind));
}

/** What was red and opaque at the base can show a new test only by failing in another way. */
function withChangedFailures(standing: readonly Held[], own: readonly Held[]): Held[] {
  const now = byId(own);
  return standing.map((item) => {
    const after = now.get(item.id);
    if (item.role !== "known" || !isOpaque(item) || !after || !isRed(after) || after.lost) return item;
    return normalise(after.message ?? "") === normalise(item.message ?? "") ? item : { ...after, role: "target" };
  });
}
