import { posix } from "node:path";
import { parse as parseToml } from "smol-toml";
import { AndonError } from "../core/error.ts";
import type { Draft, Project } from "./toolchain.ts";

/** Folders whose manifests and tests are not the project's own. */
const ASIDE =
  /(^|\/)(\.[^/]+|node_modules|vendor|third[-_]party|testdata|_*fixtures?_*|examples?|samples?|templates?)\//;

const AUTOMATION =
  /^(\.github\/workflows\/.+|\.circleci\/.+|\.gitlab-ci\.yml|\.pre-commit-config\.yaml|(GNU)?makefile|justfile|Taskfile\.ya?ml)$/i;

export const ownFiles = (project: Project): string[] => project.files.filter((file) => !ASIDE.test(file));

export const hasFile = (project: Project, pattern: RegExp): boolean =>
  ownFiles(project).some((file) => pattern.test(file));

/** The project's own folders that hold one of these files, outermost first. The root is ".". */
export function foldersWith(project: Project, names: string[]): string[] {
  const marks = ownFiles(project).filter((file) => names.includes(posix.basename(file)));
  return [...new Set(marks.map((file) => posix.dirname(file)))].sort((a, b) =>
    a === "." ? -1 : b === "." ? 1 : a < b ? -1 : 1,
  );
}

/** A folder, seen as a project. */
export function within(project: Project, dir: string): Project {
  if (dir === ".") return project;
  return {
    files: project.files.filter((file) => file.startsWith(`${dir}/`)).map((file) => file.slice(dir.length + 1)),
    read: (file) => project.read(posix.join(dir, file)),
    has: project.has,
    ask: project.ask,
    folder: posix.join(project.folder ?? ".", dir),
  };
}

/** The lines of the project's CI, hooks and task files: they show which tools it really runs. */
export const automation = (project: Project): string[] =>
  project.files
    .filter((file) => AUTOMATION.test(file))
    .flatMap((file) => project.read(file)?.split(/\r?\n/) ?? [])
    .filter((line) => !line.trimStart().startsWith("#"));

/** A parsed manifest, or undefined where there is none. */
export function manifest(project: Project, file: string, parse: (text: string) => unknown): unknown {
  const text = project.files.includes(file) ? project.read(file) : undefined;
  if (text === undefined) return undefined;
  try {
    const data = parse(text.replace(/^\uFEFF/, "")) ?? {};
    if (!isTable(data)) throw new Error("expected keys and values");
    return data;
  } catch (error) {
    const path = posix.join(project.folder ?? ".", file);
    const why = (error as Error).message.split("\n")[0];
    throw new AndonError("setup", `${path} is malformed: ${why}`, `Repair ${path}, then run \`andon init\` again.`);
  }
}

export const toml = (project: Project, file: string): unknown => manifest(project, file, parseToml);

const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Manifests are written by hand, so a value of the wrong shape reads as absent. */
export const at = (data: unknown, ...keys: string[]): unknown =>
  keys.reduce((value, key) => (isTable(value) && Object.hasOwn(value, key) ? value[key] : undefined), data);

export const entries = (value: unknown): [string, unknown][] => (isTable(value) ? Object.entries(value) : []);

export const strings = (value: unknown): string[] => [value].flat().filter((item) => typeof item === "string");

export const lacking = (program: string, what: string): Draft => ({ found: [what], checks: {}, lacks: program });

/** How `found` names a check that gives no report. */
export const bare = (command: string): string => `\`${command}\` (unknown runner: one case, decided by its exit code)`;
