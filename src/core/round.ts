// The ruling on one round: inspect the change, put back what a gate refuses, judge the rest, and confirm a green tree.
import { adopt, hasWitness, withoutIdlePlaceholders } from "./adoption.ts";
import { byId, type Held, idsOf, isRed, weigh } from "./case.ts";
import type { Findings, Order, Ruled, Submitted } from "./events.ts";
import { findingsOf } from "./findings.ts";
import { blocks, type Firing } from "./firing.ts";
import { type Inspection, unchanged } from "./inspection.ts";
import { type Judgement, judge, owed, type SideNeed } from "./judgement.ts";
import { confirm } from "./luck.ts";
import type { Reading, Tree } from "./reading.ts";
import { damageBefore, isProgress } from "./stall.ts";
import type { State } from "./state.ts";
import { openCases } from "./target.ts";
import { needsReview } from "./terms.ts";

type Hearing = { state: State; checkpoint: Findings; turn: Submitted; inspection: Inspection; isTimeUp: boolean };

export function ruleOnRound(
  state: State,
  checkpoint: Findings,
  turn: Submitted,
  isTimeUp: boolean,
): SideNeed | Order | Ruled {
  const { tree } = turn;
  const asks = turn.byHand === true || (turn.asked !== undefined && turn.asked.default === undefined);
  const inspection = tree === state.harness ? unchanged(tree) : state.inspection;
  if (inspection?.tree !== tree) {
    return { op: "inspect", tree, harness: state.harness, checkpoint: asks ? checkpoint.tree : undefined };
  }
  // The checkpoint has passed the gates, and what waits for a person's approval is not put back.
  const refused = (fired: Firing[]): Firing[] =>
    fired.filter((firing) => blocks(firing) && tree !== checkpoint.tree && !(asks && firing.guardsHarness));
  if (refused(inspection.fired).length > 0) return putBack(tree, checkpoint, refused(inspection.fired));
  const isTestsPhase = state.phase === "tests";
  if (isTestsPhase && inspection.codeFiles.length > 0) {
    return { op: "restore", tree, to: state.harness, code: inspection.codeFiles, fired: [] };
  }

  const judgement = judge({
    terms: state.terms,
    inspection,
    before: standingBefore(state, checkpoint),
    excused: { flaky: state.baseline?.flaky ?? [], touched: state.baseline?.touched ?? [] },
    readingsOf: (side) => readingsOf(state, side, tree),
    isProposed: asks || isTestsPhase,
    isTimeUp,
  });
  if ("need" in judgement) return judgement;
  if (refused(judgement.fired).length > 0) return putBack(tree, checkpoint, refused(judgement.fired));

  const hearing = { state, checkpoint, turn, inspection, isTimeUp };
  if (isTestsPhase) return ruleOnTests(hearing, judgement);
  const ruling = ruleOnCode(hearing, judgement);
  const { proposal } = inspection;
  if ("need" in ruling || !proposal) return ruling;
  const isDisputed = [...inspection.fired, ...judgement.fired].some(blocks);
  if (!isDisputed && (ruling.verdict === "green" || !proposal.isRewrite)) return ruling;
  const { standing, dropped } = adopt(checkpoint.cases, inspection, judgement);
  const { harness, fallback } = proposal;
  return {
    ...rulingOn(hearing, judgement, standing, []),
    verdict: "proposed",
    harness,
    proposal: { fallback, dropped },
  };
}

function putBack(tree: Tree, checkpoint: Findings, fired: Firing[]): Order {
  const files = (isHarness: boolean): string[] => [
    ...new Set(fired.flatMap((firing) => ((firing.guardsHarness === true) === isHarness ? firing.files : []))),
  ];
  return { op: "restore", tree, to: checkpoint.tree, harness: files(true), whole: files(false), fired };
}

/** While tests are written the ratchet rests, and every round is set against the base. */
const standingBefore = ({ phase, baseline }: State, checkpoint: Findings): Held[] =>
  phase === "tests" ? withoutIdlePlaceholders(baseline?.cases ?? []) : checkpoint.cases;

function ruleOnTests(hearing: Hearing, judgement: Judgement): Ruled {
  const { state, checkpoint, inspection } = hearing;
  const { standing, dropped } = adopt(standingBefore(state, checkpoint), inspection, judgement);
  const ruling = { ...rulingOn(hearing, judgement, standing, []), fixed: [], harness: inspection.tree };
  if (!hasWitness(state.terms, inspection, standing)) return { ...ruling, progress: false };
  return { ...ruling, verdict: "proposed", proposal: { fallback: inspection.tree, dropped } };
}

function ruleOnCode(hearing: Hearing, judgement: Judgement): SideNeed | Ruled {
  const { state, checkpoint, turn, inspection, isTimeUp } = hearing;
  const { standing, broke, sides, checks, fired } = judgement;
  const open = openCases(state.terms, standing);
  const isUnread = ({ check }: Held): boolean =>
    state.terms.checks.some(({ name }) => name === check && !checks.includes(name));
  const isGreen =
    broke.length === 0 &&
    open.every(isUnread) &&
    mayFinish(state, checkpoint, turn) &&
    (turn.tree === checkpoint.tree || ![...inspection.fired, ...fired].some(blocks));
  const need = isGreen && (owed(sides, "final", () => true) ?? repeat(judgement, isTimeUp ? 0 : state.limits.confirm));
  if (need) return need;

  const damage = weigh(broke);
  const earlier = damageBefore(state);
  return {
    ...rulingOn(hearing, judgement, standing, broke),
    verdict: isGreen ? "green" : damage > 0 ? "regressed" : "kept",
    progress: isGreen || isProgress(state, standing, open, damage),
    // The agent repairs on top of its work for as long as the damage shrinks.
    next: earlier > 0 && damage >= earlier ? checkpoint.tree : turn.tree,
  };
}

/** Each side is repeated, within its share of the time. */
function repeat({ sides, standing }: Judgement, budget: number): SideNeed | undefined {
  const target = standing.filter(({ role, status }) => role === "target" && status === "pass");
  for (const { tree, terms, readings } of sides) {
    const here = target.filter(({ check }) => terms.checks.some(({ name }) => name === check));
    const need = confirm(terms, readings, here, budget / sides.length);
    if (need) return { tree, ...need };
  }
  return undefined;
}

/** A round that is kept, as each kind of ruling starts out. */
function rulingOn(
  { state, checkpoint, turn, inspection }: Hearing,
  judgement: Judgement,
  standing: Held[],
  broke: Held[],
): Ruled {
  const { sides, checks, flaky } = judgement;
  const open = openCases(state.terms, standing);
  return {
    type: "ruled",
    round: state.rounds.length + (turn.again && state.rounds.length > 0 ? 0 : 1),
    ...findingsOf(turn.tree, sides[0]?.readings ?? [], { standing, open, broke, flaky }),
    checks,
    harness: state.harness,
    verdict: "kept",
    progress: true,
    fixed: fixedSince(checkpoint, standing),
    broke: idsOf(broke),
    damage: weigh(broke),
    next: turn.tree,
    restored: state.restored,
    fired: [...inspection.fired, ...judgement.fired],
    harnessFiles: inspection.harnessFiles,
    unread: inspection.unread,
  };
}

/** A tree that this run has ruled on under the same harness is not read again, except to confirm. */
function readingsOf(state: State, side: Tree, own: Tree): Reading[] {
  const fresh = state.readings.filter(({ tree }) => tree === side);
  const isTestsPhase = state.phase === "tests";
  const rulings = [
    ...(state.harness === state.base && state.baseline ? [state.baseline] : []),
    ...state.rounds.filter(({ harness, tree }) => (isTestsPhase ? tree === side : harness === state.harness)),
  ];
  const ruling = rulings.findLast(({ tree }) => tree === side) ?? rulings.findLast(({ tree }) => tree === own);
  if (!ruling) return fresh;
  const cases = ruling.cases.map((item): Held => ({ ...item, role: undefined }));
  const took = state.baseline?.took ?? 0;
  return [{ tree: side, why: "round", checks: ruling.checks, cases, took, recalled: true }, ...fresh];
}

/** Where nothing was red to begin with, green says nothing about the work: the agent must have finished its turn. */
function mayFinish(state: State, checkpoint: Findings, { tree, end, asked, again }: Submitted): boolean {
  if (needsReview(state.terms) && tree === state.base) return false;
  return checkpoint.open.length > 0 || again || (end.how === "ended" && (!asked || asked.default !== undefined));
}

function fixedSince(checkpoint: Findings, standing: readonly Held[]): string[] {
  const now = byId(standing);
  const isFixed = ({ id, role, kind }: Held): boolean =>
    now.has(id) ? now.get(id)?.status === "pass" : role !== "added" && kind !== undefined;
  return idsOf(checkpoint.cases.filter((item) => isRed(item) && isFixed(item)));
}
