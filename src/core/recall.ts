// A tree that this run has ruled on under the same harness is not read again, except to confirm.

import type { Held } from "./case.ts";
import type { Reading, Tree } from "./reading.ts";
import type { State } from "./state.ts";
import { isRestated } from "./statement.ts";

/** The readings of `side`, which is the tree `own` under one harness or the other. */
export function readingsOf(state: State, side: Tree, own: Tree): Reading[] {
  const fresh = state.readings.filter(({ tree }) => tree === side);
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
