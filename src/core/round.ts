// The ruling on one round: read, rerun what is newly red, compare with the checkpoint, and confirm a green tree.
import { byId, type Held, idsOf, isRed, weigh } from "./case.ts";
import type { Findings, Ruled, Worked } from "./events.ts";
import { checksRead, findingsOf } from "./findings.ts";
import { settle } from "./flakes.ts";
import { confirm } from "./luck.ts";
import { compare } from "./ratchet.ts";
import type { Need, Reading, Tree } from "./reading.ts";
import { damageBefore, isProgress } from "./stall.ts";
import type { State } from "./state.ts";
import { isAskedFor, openCases } from "./target.ts";
import { checkNames, needsReview } from "./terms.ts";

export function ruleOnRound(state: State, checkpoint: Findings, turn: Worked, isTimeUp: boolean): Need | Ruled {
  const { terms } = state;
  const readings = readingsOf(state, turn.tree);
  const checks = checksRead(readings);
  const unread = terms.checks.filter(({ name }) => !checks.includes(name));
  const due = unread.filter(({ final }) => !final).map(({ name }) => name);
  if (due.length > 0) return { need: { why: "round", checks: due } };

  const { cases, flaky, rerun } = settle(terms, readings, checkpoint.cases, state.baseline?.flaky ?? []);
  if (rerun && !(isTimeUp && readings.some(({ timedOut }) => timedOut))) return rerun;
  const change = { before: checkpoint.cases, after: cases, checks, flaky, isAskedFor: isAskedFor(terms) };
  const { standing, broke } = compare(change);
  const open = openCases(terms, standing);

  const finals = checkNames(terms, (check) => unread.includes(check));
  const isGreen =
    broke.length === 0 && open.every(({ check }) => finals.includes(check)) && mayFinish(state, checkpoint, turn);
  if (isGreen && finals.length > 0) return { need: { why: "final", checks: finals } };
  const target = standing.filter(({ role, status }) => role === "target" && status === "pass");
  const repeat = isGreen && confirm(terms, readings, target, isTimeUp ? 0 : state.limits.confirm);
  if (repeat) return repeat;

  const damage = weigh(broke);
  const earlier = damageBefore(state);
  return {
    type: "ruled",
    round: state.rounds.length + 1,
    ...findingsOf(turn.tree, readings, { standing, open, broke, flaky }),
    verdict: isGreen ? "green" : damage > 0 ? "regressed" : "kept",
    progress: isGreen || isProgress(state, standing, open, damage),
    fixed: fixedSince(checkpoint, standing),
    broke: idsOf(broke),
    damage,
    // The agent repairs on top of its work for as long as the damage shrinks.
    next: earlier > 0 && damage >= earlier ? checkpoint.tree : turn.tree,
  };
}

/** A tree that this run has ruled on is not read again, except to confirm. */
function readingsOf(state: State, tree: Tree): Reading[] {
  const fresh = state.readings.filter((reading) => reading.tree === tree);
  const ruling = [state.baseline, ...state.rounds].findLast((earlier) => earlier?.tree === tree);
  if (!ruling) return fresh;
  const cases = ruling.cases.map((item): Held => ({ ...item, role: undefined }));
  const took = state.baseline?.took ?? 0;
  return [{ tree, why: "round", checks: ruling.checks, cases, took, recalled: true }, ...fresh];
}

/** Where nothing was red to begin with, green says nothing about the work: the agent must have finished its turn. */
function mayFinish(state: State, checkpoint: Findings, { tree, end, asked }: Worked): boolean {
  if (needsReview(state.terms) && tree === state.base) return false;
  return checkpoint.open.length > 0 || (end.how === "ended" && (!asked || asked.default !== undefined));
}

function fixedSince(checkpoint: Findings, standing: readonly Held[]): string[] {
  const now = byId(standing);
  const isFixed = ({ id, role }: Held): boolean => (now.has(id) ? now.get(id)?.status === "pass" : role !== "added");
  return idsOf(checkpoint.cases.filter((item) => isRed(item) && isFixed(item)));
}
