// A step works under the tests as earlier steps left them, and nobody approved those changes. So before its merge is
// kept, what its parent holds must be green under the parent's harness too.
import { byId, type Held, idsOf, isRed } from "../case.ts";
import type { Audit, Order, Ruled } from "../events.ts";
import { fire } from "../gates/firing.ts";
import { publicName } from "../held-out.ts";
import { unchanged } from "../inspection.ts";
import { judge, owed, type SideNeed } from "../judgement.ts";
import { checksOf } from "../reading.ts";
import { readingsOf } from "../recall.ts";
import { excusedBy, type State } from "../state.ts";
import { OWN_HARNESS } from "../tripwires.ts";

/** `green` stands, or else the changes go back and the round is ruled on without them. */
export function ruleOnAudit(state: State, green: Ruled, audit: Audit, isTimeUp: boolean): SideNeed | Order | Ruled {
  const inherited = state.inherited?.cases.filter(({ role, status }) => role !== "added" && status !== "skip");
  const held = new Set(idsOf(inherited ?? []));
  const passing = green.cases.filter(({ role, status }) => status === "pass" && role !== "added");
  const aimed = new Set(checksOf(passing));
  // A linter reads the test files as they are.
  const checks = state.terms.checks.filter(({ name, pin }) => aimed.has(name) && pin !== "config");
  if (checks.length === 0 || audit.files.length === 0) return green;
  const judgement = judge({
    terms: { ...state.terms, checks },
    inspection: unchanged(audit.tree),
    before: passing.filter(({ id }) => held.has(id)),
    excused: excusedBy(state),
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
  if (fired.length > 0) return { op: "restore", tree: green.tree, to: audit.harness, harness: audit.files, fired };

  // The parent cannot owe a test that an earlier step added or switched on, though this step has read it green.
  const there = byId(judgement.standing);
  const asAudited = (item: Held): Held => {
    if (item.status !== "pass" || item.role === "target" || !judgement.checks.includes(item.check)) return item;
    const status = there.get(item.id)?.status;
    return status === undefined ? { ...item, role: "added" } : status === "skip" ? { ...item, status } : item;
  };
  return { ...green, cases: green.cases.map(asAudited) };
}
