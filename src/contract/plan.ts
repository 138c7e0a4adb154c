// Steps that an agent drafted. They may say what to do and how to check it, and nothing that loosens the contract.

import path from "node:path";
import picomatch from "picomatch";
import { AndonError } from "../core/error.ts";
import type { Plan } from "../core/events.ts";
import { refuseExpired } from "../core/specs/facts.ts";
import { oneLine } from "../core/values/text.ts";
import { type Contract, type Step, termsOf } from "./contract.ts";
import { planSchema } from "./schema.ts";
import { parseSource } from "./source.ts";
import { vetSpecs } from "./specs.ts";
import { stepsIn } from "./steps.ts";

/** They hide tests, appoint a judge, assume an axiom, or let a check write pinned files. */
const FOR_PEOPLE = ["hidden", "judge", "of", "axioms", "generates"] as const;

type Drafted = Pick<Contract, "checks"> & { steps: Step[] };

/** Whether `scope` surely holds all that `glob` does: it repeats one of its globs, or starts in a path that one matches. */
export function liesWithin(scope: string[], glob: string): boolean {
  const tidy = (one: string): string => path.posix.join(one, ".").replace(/\/$/, "");
  const granted = scope.map(tidy);
  if (scope.length === 0 || granted.some((one) => [tidy(glob), ".", "**"].includes(one))) return true;
  // These can lead anywhere, whatever stands before them.
  if (/^!|\||(?:^|[/{,])\.\.(?:[/},]|$)/.test(glob)) return false;
  const parts = tidy(glob).split("/");
  const magic = parts.findIndex((part) => /[*?[{(!\\]/.test(part));
  const start = (magic < 0 ? parts : parts.slice(0, magic)).join("/");
  // A negated glob may match a folder, and not all that is in it.
  const folders = granted.filter((one) => !one.startsWith("!")).flatMap((one) => [one, `${one}/**`]);
  return start !== "" && picomatch(folders, { dot: true })(start);
}

/** `contract` is the run's, without any earlier draft. */
export async function readPlan(text: string, contract: Contract, root: string): Promise<Plan> {
  try {
    const { value, blame } = parseSource(text, "plan", planSchema);
    for (const [at, { checks = {}, scope = [], outputs = [] }] of value.steps.entries()) {
      for (const [key, globs] of Object.entries({ scope, outputs: outputs.map(({ file }) => file) })) {
        const index = globs.findIndex((glob) => !liesWithin(contract.scope, glob));
        if (index < 0) continue;
        const hint = `Keep to ${oneLine(contract.scope.join(", "), 300)}, or to paths in there. New tests need no scope.`;
        throw blame(["steps", at, key, index], "is not within the task's scope", hint);
      }
      for (const [name, check] of Object.entries(checks)) {
        const key = FOR_PEOPLE.find((one) => check[one] !== undefined);
        if (key) throw blame(["steps", at, "checks", name], `has \`${key}\``, "Only a person sets that.");
      }
    }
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
