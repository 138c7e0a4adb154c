// Steps that an agent drafted. They may say what to do and how to check it, and nothing that loosens the contract.

import path from "node:path";
import { isJudge } from "../checks/specs/judge/kind.ts";
import { AndonError } from "../core/error.ts";
import type { Plan } from "../core/events.ts";
import { refuseExpired } from "../core/facts.ts";
import { type Contract, type Step, termsOf } from "./contract.ts";
import { planSchema } from "./schema.ts";
import { parseSource } from "./source.ts";
import { vetSpecs } from "./specs.ts";
import { stepsIn } from "./steps.ts";

type Drafted = Pick<Contract, "checks"> & { steps: Step[] };

/** `contract` is the run's, without any earlier draft. */
export async function readPlan(text: string, contract: Contract, root: string): Promise<Plan> {
  try {
    const { value, blame } = parseSource(text, "plan", planSchema);
    const held = value.steps.findIndex(({ checks = {} }) => Object.values(checks).some(({ hidden }) => hidden));
    if (held >= 0) throw blame(["steps", held, "checks"], "has `hidden`", "Only a person holds tests out.");
    const judged = value.steps.findIndex(({ checks = {} }) => Object.values(checks).some(isJudge));
    if (judged >= 0) throw blame(["steps", judged, "checks"], "has a judge", "Only a person appoints one.");
    const assumed = value.steps.findIndex(({ checks = {} }) => Object.values(checks).some(({ axioms }) => axioms));
    if (assumed >= 0) throw blame(["steps", assumed, "checks"], "has `axioms`", "Only a person allows an axiom.");
    const checks = new Map(contract.checks.map((check) => [check.name, check]));
    const place = { root, dir: path.join(root, contract.project), copied: [], written: [] };
    const steps = stepsIn(value.steps, ["steps"], { place, blame, checks });
    refuseExpired(await vetSpecs(place.written, place.dir, contract.facts));
    const drafted: Drafted = { steps, checks: [...checks.values()].slice(contract.checks.length) };
    const terms = termsOf({ ...contract, ...drafted });
    return { text, draft: { steps: terms.steps ?? [], checks: terms.checks, contract: drafted } };
  } catch (error) {
    if (!(error instanceof AndonError)) throw error;
    return { text, fault: `${error.message} ${error.hint}` };
  }
}
