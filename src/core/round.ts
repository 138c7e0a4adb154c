// The ruling on one round: inspect the change, put back what a gate refuses, judge the rest, and confirm a green tree.

import { EVERY_CHECK, type Held, isPlaceholder, weigh } from "./case.ts";
import { type Findings, type Order, questionOf, type Ruled, type Submitted } from "./events.ts";
import { blocks, type Firing } from "./gates/firing.ts";
import { type Hearing, kept } from "./hearing.ts";
import { unchanged } from "./inspection.ts";
import { type Judgement, judge, owed, type SideNeed } from "./judgement.ts";
import { confirm, confirmations, hasHadShare } from "./luck.ts";
import { proposeChange, ruleOnTests, standingAtBase } from "./proposal.ts";
import { readingsOf } from "./recall.ts";
import { dropCode, putBack } from "./restoring.ts";
import { damageBefore, isProgress } from "./stall.ts";
import { excusedBy, flakesOf, type State } from "./state.ts";
import { isRestated } from "./statement.ts";
import { ruleOnAudit } from "./steps/audit.ts";
import { openCases } from "./target.ts";
import { checkNames, needsReview } from "./terms.ts";

export function ruleOnRound(
  state: State,
  checkpoint: Findings,
  turn: Submitted,
  isTimeUp: boolean,
): SideNeed | Order | Ruled {
  const { tree } = turn;
  const isTestsPhase = state.phase === "tests";
  const inspection = tree === state.harness ? unchanged(tree) : state.inspection;
  if (inspection?.tree !== tree) {
    const since = mayPropose(state, checkpoint, turn) ? checkpoint.tree : undefined;
    return { op: "inspect", tree, harness: state.harness, checkpoint: since, isTestsPhase };
  }
  const { proposal } = inspection;
  // What may go before a person is not put back.
  const refused = (fired: Firing[]): Firing[] => fired.filter((one) => blocks(one) && !(proposal && one.guardsHarness));
  if (refused(inspection.fired).length > 0) return putBack(state, checkpoint, inspection, refused(inspection.fired));
  if (isTestsPhase && inspection.codeFiles.length > 0) return dropCode(state, inspection);

  const isProposed = isTestsPhase || proposal !== undefined;
  const judgement = judge({
    terms: state.terms,
    inspection,
    before: isTestsPhase ? standingAtBase(state) : checkpoint.cases,
    excused: excusedBy(state),
    hiders: state.baseline?.cases.filter(isPlaceholder),
    lent: state.inherited?.cases.flatMap(({ id, role }) => (role === "added" ? [id] : [])),
    readingsOf: (side) => readingsOf(state, side, tree),
    isProposed,
    isTimeUp,
  });
  if ("need" in judgement) return judgement;
  if (refused(judgement.fired).length > 0) return putBack(state, checkpoint, inspection, refused(judgement.fired));
  // A statement lies among the code, so the whole change goes before the person.
  const isRestating = !isTestsPhase && mayPropose(state, checkpoint, turn) && judgement.standing.some(isRestated);
  // A harness is approved on all of its cases.
  const finals = isProposed || isRestating ? owed(judgement.sides, "final", () => true) : undefined;
  if (finals) return finals;

  const hearing = { state, checkpoint, turn, inspection, judgement };
  if (isTestsPhase) return ruleOnTests(hearing);
  if (isRestating) return proposeChange(hearing, { harness: tree, fallback: checkpoint.tree });
  const isDisputed = [...inspection.fired, ...judgement.fired].some(blocks);
  if (proposal && (isDisputed || turn.byHand)) return proposeChange(hearing, proposal);
  const ruling = ruleOnCode(hearing, isTimeUp);
  if ("need" in ruling) return ruling;
  if (ruling.verdict === "green") return turn.audit ? ruleOnAudit(state, ruling, turn.audit, isTimeUp) : ruling;
  return proposal?.isRewrite ? proposeChange(hearing, proposal) : ruling;
}

/** Where what is red is that there are no tests, writing some is the task, and needs no asking. */
const mayPropose = ({ phase }: State, { cases }: Findings, turn: Submitted): boolean =>
  turn.byHand === true ||
  questionOf(turn) !== undefined ||
  (phase === "code" && cases.some(({ role, silent }) => role === "target" && silent));

function ruleOnCode(hearing: Hearing, isTimeUp: boolean): SideNeed | Ruled {
  const { state, checkpoint, turn, judgement } = hearing;
  const { standing, broke, sides, checks } = judgement;
  const open = openCases(state.terms, standing);
  const unread = checkNames(state.terms, ({ name }) => !checks.includes(name));
  // A pattern that matches nothing yet may mean a case of a final check.
  const isUnread = (item: Held): boolean =>
    unread.includes(item.check) || (unread.length > 0 && !standing.includes(item));
  const isGreen = broke.length === 0 && open.every(isUnread) && mayFinish(hearing);
  const budget = isTimeUp ? 0 : state.limits.confirm;
  // A failed build hid the final checks too. Their cases come out now, or would later pass for the agent's own.
  const isUncovered = hidesAll(checkpoint.cases) && !hidesAll(standing);
  const finals = (isGreen || isUncovered) && owed(sides, "final", () => true);
  if (finals) return finals;
  // A merge is not repeated: the step was, and the whole will be.
  const again = isGreen && !turn.isMerge && repeat(state, judgement, budget);
  if (again) return again;

  const damage = weigh(broke);
  const earlier = damageBefore(state);
  return {
    ...kept(hearing, standing, broke),
    verdict: isGreen ? "green" : damage > 0 ? "regressed" : "kept",
    progress: isGreen || isProgress(state, standing, open, damage),
    // The agent repairs on top of its work for as long as the damage shrinks.
    next: earlier > 0 && damage >= earlier ? checkpoint.tree : turn.tree,
  };
}

const hidesAll = (cases: readonly Held[]): boolean =>
  cases.some((item) => isPlaceholder(item) && item.check === EVERY_CHECK);

/** Each side is repeated, within its share of the time. */
function repeat(state: State, { sides, standing }: Judgement, budget: number): SideNeed | undefined {
  const target = standing.filter(({ role, status }) => role === "target" && status === "pass");
  const flaky = new Set(flakesOf(state));
  const wantsAll = state.terms.limits.confirm !== undefined || target.some(({ id }) => flaky.has(id));
  const repeated = new Set<Held>();
  for (const { tree, terms, readings } of sides) {
    const here = target.filter(({ check }) => terms.checks.some(({ name }) => name === check));
    const need = confirm(terms, readings, here, budget / sides.length);
    // Cases that run alone meet none of the agent's tests, so under its harness one repeat is enough.
    const isEcho = confirmations(readings).length > 0 && here.every((item) => repeated.has(item));
    const isEnough = isEcho || (!wantsAll && hasHadShare(readings));
    if (need && !(need.need.only && isEnough)) return { tree, ...need };
    for (const item of here) repeated.add(item);
  }
  return undefined;
}

/** Where nothing was red to begin with, green says nothing about the work: the agent must have finished its turn. */
function mayFinish({ state, checkpoint, turn }: Hearing): boolean {
  if (needsReview(state.terms) && turn.tree === state.base && !turn.isMerge) return false;
  // What a gate put back is still in the user's tree, until the agent does so itself.
  if (state.terms.here && turn.tree !== state.submitted?.tree) return false;
  return checkpoint.open.length > 0 || (turn.end.how === "ended" && questionOf(turn) === undefined);
}
