// The proven rule set, kept as JSON until anything that it came from changes.
import fs from "node:fs";
import path from "node:path";
import type { Rules } from "../../gates/rules.ts";
import { CONFIG, GATES } from "../../workspace/project.ts";
import type { Repository } from "../../workspace/repository.ts";

export type Asker = { version: string; beforeSlowWork(): Promise<void> };

/** `scripts` are the files that the gates' `run` may name. */
type Cached = { key: string; scripts: string[]; scriptsKey: string; until?: number; rules: Rules };

/** A gate may have failed its examples only because the machine was busy. */
const BROKEN_FOR = 60_000;

export const NO_RULES: Rules = { project: "", tiers: {}, own: [], broken: [] };

export async function cachedRules(repo: Repository, dir: string, asker: Asker): Promise<Rules> {
  const project = path.relative(repo.root, dir);
  const names = entriesOf(path.join(dir, GATES));
  if (names.length === 0 && !fs.existsSync(path.join(dir, CONFIG))) return { ...NO_RULES, project };
  const file = path.join(repo.gitDir, "andon", `rules-${encodeURIComponent(project)}.json`);
  const sources = stamp([process.argv[1] ?? "", `${dir}/${CONFIG}`, ...names.map((name) => `${dir}/${GATES}/${name}`)]);
  const key = `${asker.version}\n${names.join("/")}\n${sources.key}`;
  const cached = read(file);
  const isCurrent = cached?.key === key && stamp(cached.scripts).key === cached.scriptsKey;
  if (isCurrent && Date.now() < (cached.until ?? Infinity)) return cached.rules;

  await asker.beforeSlowWork();
  const scripts = scriptsIn(dir, names);
  const scriptsStamp = stamp(scripts);
  const proven = await (await import("../../contract/rules.ts")).rulesIn(dir, project);
  const rules = { ...proven, own: proven.own.map((gate) => ({ ...gate, red: [], green: [] })) };
  const until = rules.broken.length > 0 ? Date.now() + BROKEN_FOR : undefined;
  if (sources.isSettled && scriptsStamp.isSettled)
    write(file, { key, scripts, scriptsKey: scriptsStamp.key, until, rules });
  return rules;
}

/** All of them, since a file that is not read as a gate is reported too. */
function entriesOf(folder: string): string[] {
  if (!fs.existsSync(folder)) return [];
  // Loading says what is wrong with a folder that cannot be listed.
  try {
    return fs.readdirSync(folder);
  } catch {
    return ["."];
  }
}

/** A file that changed within the last tick of its file system's clock could change again unseen. */
function stamp(files: string[]): { key: string; isSettled: boolean } {
  const now = Date.now();
  let [key, isSettled] = ["", true];
  for (const file of files) {
    const { ctimeMs = 0, size = 0, ino = 0 } = statOf(file) ?? {};
    key += `${ctimeMs} ${size} ${ino}\n`;
    if (Math.abs(now - ctimeMs) < (ctimeMs % 1000 === 0 ? 2_000 : 20)) isSettled = false;
  }
  return { key, isSettled };
}

function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file, { throwIfNoEntry: false });
  } catch {
    // Loading the gate says what is wrong with the path.
    return undefined;
  }
}

/** From the files' texts, since a gate that does not guard yet may be waiting for its script. */
function scriptsIn(dir: string, names: string[]): string[] {
  const files = names
    .map((name) => path.join(dir, GATES, name))
    .filter((file) => /\.ya?ml$/i.test(file) && statOf(file)?.isFile());
  const runs = files.flatMap((file) => fs.readFileSync(file, "utf8").match(/\brun"?:.*(?:\r?\n[ \t].*)*/g) ?? []);
  const words = runs.flatMap((run) => run.match(/[\p{L}\d_./@+-]+/gu) ?? []);
  return [...new Set(words)].map((word) => path.resolve(dir, word)).filter((file) => !statOf(file)?.isDirectory());
}

function read(file: string): Cached | undefined {
  try {
    return JSON.parse(fs.readFileSync(file, "utf8"));
  } catch {
    // A cache that is missing or damaged is made again.
    return undefined;
  }
}

function write(file: string, cached: Cached): void {
  const draft = `${file}.${process.pid}`;
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(draft, JSON.stringify(cached));
    fs.renameSync(draft, file);
  } catch {
    // In a read-only git directory the gates are proven at each call, which costs time and nothing else.
  }
}
