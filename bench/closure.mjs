import fs from "node:fs";
import path from "node:path";
import { makeProject } from "./support/project.mjs";
import { ratio, timed } from "./support/timing.mjs";

/** One chain through every rule, written last rule first: the worst order for a fixpoint that makes passes. */
function powers(count) {
  const rules = Array.from({ length: count }, (_, n) => `  - {with: [c${n}, c${n >> 1}], get: c${n + 1}}`).reverse();
  return ["grants: {agent: [c0]}", `forbidden: [c${count}]`, "rules:", ...rules, ""].join("\n");
}

function checkOf(home, count) {
  const project = makeProject(home, { checks: { powers: { closure: "powers.yaml" } } });
  fs.writeFileSync(path.join(project.cwd, "powers.yaml"), powers(count));
  return () =>
    timed(() => {
      const printed = project.andon(["check", "--json"], { status: 1 });
      if (!printed.includes(`${count} rules deep`)) throw new Error(`The chain was not found:\n${printed}`);
    });
}

export async function closure(dir) {
  const [subject, yardstick] = [100_000, 10_000].map((count) => checkOf(path.join(dir, String(count)), count));
  const measure = "check, a closure of 100,000 rules / 10,000";
  return [await ratio({ measure, goal: 12, turns: 3, subject, yardstick })];
}
