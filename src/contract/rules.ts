// Loads a repository's rule set. It needs no checks, and no fault in one file silences another.
import fs from "node:fs";
import path from "node:path";
import { AndonError, explain } from "../core/error.ts";
import { builtInNames, isGateName, NAME_HINT } from "../gates/names.ts";
import { faultsOf } from "../gates/prove.ts";
import { type Definition, nested, type Rules, runningIn } from "../gates/rules.ts";
import type { RunScript } from "../gates/scene.ts";
import { CONFIG, foldersAround, GATES, gateFiles, projectOf } from "../workspace/project.ts";
import { scriptRunner } from "../workspace/script.ts";
import { gateSchema } from "./gate-schema.ts";
import { INPUT_LIMITS, parseSource, readText } from "./source.ts";
import { tiersIn } from "./tiers.ts";

export const loadRules = (root: string, cwd: string): Promise<Rules> => {
  const dir = projectOf(root, cwd);
  return rulesIn(dir, path.relative(root, dir));
};

/** With the gates of the projects around it. `runScript` starts in the project's folder. */
export async function nestedRules(
  root: string,
  project: string,
  runScript = scriptRunner(path.join(root, project)),
): Promise<Rules> {
  const load = (one: string): Promise<Rules> => rulesIn(path.join(root, one), one, runningIn(one, project, runScript));
  return nested(await load(project), await Promise.all(foldersAround(project).map(load)));
}

const stemOf = (file: string): string => path.parse(file).name;

/** `dir` holds the project's `andon.yaml` and `.andon/`, or a copy of them. */
export async function rulesIn(dir: string, project: string, runScript = scriptRunner(dir)): Promise<Rules> {
  const rules: Rules = { project, tiers: {}, own: [], broken: [] };
  const report = (gate: string, error: unknown): void => {
    const { message, hint } = explain(error);
    rules.broken.push({ gate, message, hint });
  };
  async function attempt<T>(gate: string, load: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await load();
    } catch (error) {
      return void report(gate, error);
    }
  }

  const files = (await attempt(GATES, () => gateFiles(dir))) ?? [];
  const taken = new Map((files.length > 0 ? await builtInNames() : []).map((name) => [name, "a built-in gate"]));
  for (const file of files) {
    const [name, shown] = [stemOf(file), path.join(GATES, file)];
    const holder = taken.get(name.toLowerCase());
    // These go by their file's name, since another gate of that name may well guard.
    if (holder) report(file, misplaced(shown, `its name is taken by ${holder}`, "Rename the file."));
    else if (!isGateName(name)) report(file, misplaced(shown, "this is no name for a gate", NAME_HINT));
    else {
      taken.set(name.toLowerCase(), shown);
      await attempt(name, async () => {
        rules.own.push(await provedGate(readText(path.join(dir, shown), shown), shown, runScript));
      });
    }
  }
  for (const file of (await attempt(GATES, () => strayGates(dir, files))) ?? []) {
    const hint = `Move it to ${GATES}/${path.basename(file).replace(/^\./, "").split(".")[0]}.yaml.`;
    report(file, misplaced(path.join(GATES, file), "it looks like a gate, and is not read as one", hint));
  }
  await attempt(CONFIG, async () => {
    const file = path.join(dir, CONFIG);
    if (!fs.existsSync(file)) return;
    const known = async (): Promise<string[]> => [...(await builtInNames()), ...files.map(stemOf)];
    const { tiers, faults } = await tiersIn(readText(file, CONFIG), CONFIG, known);
    rules.tiers = tiers;
    for (const fault of faults) report(CONFIG, fault);
  });
  return rules;
}

const misplaced = (shown: string, cause: string, hint: string): AndonError =>
  new AndonError("contract", `${shown}: ${cause}.`, hint);

/** Gates with another ending, or in a subfolder. Scripts, notes and an editor's backups may lie beside the gates. */
function strayGates(dir: string, gates: string[]): string[] {
  const folder = path.join(dir, GATES);
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  const isBackup = (file: string): boolean => gates.some((gate) => file.replace(/^[.#]+/, "").startsWith(gate));
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.sort().filter((file) => {
    if (isBackup(file) || /\.md$/i.test(file)) return false;
    const stats = fs.statSync(path.join(folder, file), { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > INPUT_LIMITS.bytes) return false;
    const text = fs.readFileSync(path.join(folder, file), "utf8");
    return /\bincident["']?\s*[:=\]]/i.test(text) && /\binstead["']?\s*[:=]/i.test(text);
  });
}

/** The gate in a file's text, once it has passed its examples. */
export async function provedGate(text: string, shown: string, runScript: RunScript): Promise<Definition> {
  const { $schema: _, ...fields } = parseSource(text, shown, gateSchema).value;
  const gate = { name: stemOf(shown), ...fields };
  const faults = await faultsOf(gate, runScript);
  if (faults.length === 0) return gate;
  const hint = "Mend the matcher or the examples, then run `andon gate test`.";
  throw new AndonError("contract", `${shown}: ${faults.join("; ")}.`, hint);
}
