// The ruling on a plan that the agent drafted. It goes before a person only if each step has a check that can fail.
import { type Case, isPlaceholder, isRed } from "./case.ts";
import type { Findings, Plan, Ruled, Submitted } from "./events.ts";
import { publicId } from "./held-out.ts";
import type { SideNeed } from "./judgement.ts";
import { roundInHand, type State } from "./state.ts";
import { matches } from "./target.ts";
import { type StepTerms, type Terms, typedTarget } from "./terms.ts";

export function ruleOnPlan(state: State, base: Findings, { plan }: Submitted): SideNeed | Ruled {
  const { tree } = base;
  const checks = plan?.draft?.checks.map(({ name }) => name) ?? [];
  const [reading] = state.readings;
  if (checks.length > 0 && !reading) return { tree, need: { why: "baseline", checks } };

  const cases = [...base.cases, ...(reading?.cases ?? [])];
  const faults = reading?.broken ? [reading.broken.message] : faultsOf(state.terms, plan, cases);
  const isSound = faults.length === 0;
  const { checks: read, open, flaky, passed } = base;
  return {
    type: "ruled",
    round: roundInHand(state),
    verdict: isSound ? "proposed" : "kept",
    plan: { text: plan?.text ?? "", faults },
    progress: isSound,
    ...{ tree, next: tree, harness: tree, checks: read, cases: base.cases, open, flaky, passed },
    ...{ shown: [], fixed: [], broke: [], restored: [], fired: [], harnessFiles: [], unread: [] },
    ...{ confirmed: 0, damage: 0, hidden: 0 },
  };
}

function faultsOf(terms: Terms, plan: Plan | undefined, cases: readonly Case[]): string[] {
  if (!plan?.draft) return [plan?.fault ?? "No plan was written."];
  const red = cases.filter(isRed);
  return plan.draft.steps.flatMap((step) => {
    const why = whyVacuous(terms, step, cases, red);
    return why ? [`No check can fail the step "${step.name}": ${why}.`] : [];
  });
}

function whyVacuous(terms: Terms, step: StepTerms, cases: readonly Case[], red: readonly Case[]): string | undefined {
  const { own } = step;
  // Its tests must be seen red before a person approves them.
  if (step.testsFirst) return undefined;
  const patterns = typedTarget(step);
  if (patterns.length + own.length === 0) return "it has no `target`, no `checks` and no `tests: first`";
  if (patterns.length === 0)
    return red.some(({ check }) => own.includes(check)) ? undefined : "its checks pass before any work is done";
  // The answer to a guess must not give a held-out name away.
  const fits = (pattern: string, id: string): boolean => matches(pattern, id) && matches(pattern, publicId(terms, id));
  const stray = patterns.find((pattern) => !cases.some(({ id }) => fits(pattern, id)));
  if (stray !== undefined) return red.some(isPlaceholder) ? undefined : `its target "${stray}" matches no case`;
  const isAimedAt = ({ id }: Case): boolean => patterns.some((pattern) => fits(pattern, id));
  return red.some(isAimedAt) ? undefined : "its target passes before any work is done";
}
