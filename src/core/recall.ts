// A tree that this run has ruled on under the same harness is not read again, except to confirm.

import { byId, type Held, idsOf, isRed } from "./case.ts";
import { checksOf, type Reading, type Tree } from "./reading.ts";
import type { State } from "./state.ts";
import { isRestated } from "./statement.ts";

/** The readings of `side`, which is the tree `own` under one harness or the other. */
export function readingsOf(state: State, side: Tree, own: Tree): Reading[] {
  const now = state.readings.filter(({ tree }) => tree === side);
  const fresh = [...forgotten(state, side, now), ...now];
  const rulings = [
    ...(state.baseline?.tree === state.harness ? [state.baseline] : []),
    ...state.rounds.filter(({ harness, tree, plan }) =>
      state.phase === "tests" ? tree === side : harness === state.harness && !plan,
    ),
  ];
  const ruling = rulings.findLast(({ tree }) => tree === side) ?? rulings.findLast(({ tree }) => tree === own);
  // A ruling keeps the pinned statement of a case, and an approval needs the new one.
  if (!ruling || ruling.cases.some(isRestated)) return fresh;
  const cases = ruling.cases.map((item): Held => ({ ...item, role: undefined }));
  const took = state.baseline?.took ?? 0;
  return [{ tree: side, why: "round", checks: ruling.checks, cases, took, recalled: true }, ...fresh];
}

/** A failure alone counts once the case has also passed alone: until then it may only need its neighbours. */
export function withFailures({ failures, checkpoint, readings }: State, reading: Reading): State["failures"] {
  const { tree, only } = reading;
  const alone = only && [...readings, reading].flatMap((one) => (one.tree === tree && one.only ? one.cases : []));
  const passed = new Set(idsOf(alone?.filter(({ status }) => status === "pass") ?? []));
  const cases = alone?.filter(({ id }) => passed.has(id)) ?? reading.cases;
  const red = cases.filter((item) => isRed(item) && !item.kind && !item.unproved);
  if (red.length === 0) return failures;
  const target = new Set(idsOf(checkpoint?.cases.filter(({ role }) => role === "target") ?? []));
  const failed = red.filter(({ id }) => target.has(id));
  return failed.length > 0
    ? { ...failures, [tree]: [...byId([...(failures[tree] ?? []), ...failed]).values()] }
    : failures;
}

/** Luck: a target that failed on this tree in an earlier round is not green for passing now. */
function forgotten({ failures, baseline }: State, tree: Tree, now: Reading[]): Reading[] {
  if (!failures[tree]) return [];
  const red = new Set(now.flatMap(({ cases }) => idsOf(cases.filter(isRed))));
  const cases = failures[tree].filter(({ id }) => !red.has(id));
  if (cases.length === 0) return [];
  const took = baseline?.took ?? 0;
  return [{ tree, why: "round", checks: checksOf(cases), only: idsOf(cases), cases, took, recalled: true }];
}
