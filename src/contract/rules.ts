// Loads a repository's rule set. It needs no checks, and no fault in one file silences another.
import fs from "node:fs";
import path from "node:path";
import { AndonError } from "../core/error.ts";
import type { Tiers } from "../core/firing.ts";
import { faultsOf } from "../gates/prove.ts";
import type { Definition, Rules } from "../gates/rules.ts";
import { CONFIG, GATES, gateFiles, projectOf } from "../workspace/project.ts";
import { scriptRunner } from "../workspace/script.ts";
import { gateSchema } from "./gate-schema.ts";
import { configSchema } from "./schema.ts";
import { parseSource, readText } from "./source.ts";

export const loadRules = (root: string, cwd: string): Promise<Rules> => {
  const dir = projectOf(root, cwd);
  return rulesIn(dir, path.relative(root, dir));
};

/** `dir` holds the project's `andon.yaml` and `.andon/`, or a copy of them. */
export async function rulesIn(dir: string, project: string): Promise<Rules> {
  const rules: Rules = { project, tiers: {}, own: [], broken: [] };
  async function attempt(gate: string, load: () => void | Promise<void>): Promise<void> {
    try {
      await load();
    } catch (error) {
      if (!(error instanceof AndonError)) throw error;
      rules.broken.push({ gate, message: error.message, hint: error.hint });
    }
  }
  await attempt(CONFIG, () => {
    rules.tiers = tiersIn(dir);
  });
  for (const file of gateFiles(dir)) {
    const name = path.parse(file).name;
    await attempt(name, async () => void rules.own.push(await loadGate(dir, file, name)));
  }
  return rules;
}

function tiersIn(dir: string): Tiers {
  const file = path.join(dir, CONFIG);
  return fs.existsSync(file) ? (parseSource(readText(file, CONFIG), CONFIG, configSchema).value.gates ?? {}) : {};
}

async function loadGate(dir: string, file: string, name: string): Promise<Definition> {
  const shown = path.join(GATES, file);
  const gate = { name, ...parseSource(readText(path.join(dir, shown), shown), shown, gateSchema).value };
  const faults = await faultsOf(gate, scriptRunner(dir));
  if (faults.length === 0) return gate;
  throw new AndonError(
    "contract",
    `${shown}: ${faults.join("; ")}.`,
    "Mend the matcher or the examples, then run `andon gate test`.",
  );
}
