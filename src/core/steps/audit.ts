// A step works under the tests as earlier steps left them, and nobody approved those changes. So before its merge is
// kept, what its parent holds must be green under the parent's harness too.
import { idsOf, isRed } from "../case.ts";
import type { Audit, Order, Ruled } from "../events.ts";
import { fire } from "../gates/firing.ts";
import { publicName } from "../held-out.ts";
import { unchanged } from "../inspection.ts";
import { judge, owed, type SideNeed } from "../judgement.ts";
import { readingsOf } from "../recall.ts";
import type { State } from "../state.ts";
import { OWN_HARNESS } from "../tripwires.ts";

/** `green` stands, or else the changes go back and the round is ruled on without them. */
export function ruleOnAudit(state: State, green: Ruled, audit: Audit, isTimeUp: boolean): SideNeed | Order | Ruled {
  const held = new Set(idsOf(state.inherited?.cases.filter(({ role }) => role !== "added") ?? []));
  const passing = green.cases.filter(({ id, status }) => status === "pass" && held.has(id));
  const aimed = new Set(passing.map(({ check }) => check));
  // A linter reads the test files as they are.
  const checks = state.terms.checks.filter(({ name, pin }) => aimed.has(name) && pin !== "config");
  if (checks.length === 0 || audit.files.length === 0) return green;
  const judgement = judge({
    terms: { ...state.terms, checks },
    inspection: unchanged(audit.tree),
    before: passing,
    excused: { flaky: state.baseline?.flaky ?? [], touched: state.baseline?.touched ?? [] },
    readingsOf: (side) => readingsOf(state, side, side),
    isTimeUp,
  });
  if ("need" in judgement) return judgement;
  const finals = owed(judgement.sides, "final", () => true);
  if (finals) return finals;

  const evidence = judgement.broke
    .filter((item) => isRed(item) && held.has(item.id))
    .map((item) => ({
      text: `${publicName(state.terms)(item)} passes only since an earlier step changed the harness.`,
    }));
  const fired = fire(OWN_HARNESS, evidence, audit.files);
  return fired.length > 0 ? { op: "restore", tree: green.tree, to: audit.harness, harness: audit.files, fired } : green;
}
