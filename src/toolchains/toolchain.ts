/** A check as `andon.yaml` spells it. */
export type DraftCheck = {
  run: string;
  report?: string;
  from?: string;
  dir?: string;
  only?: string;
  pin?: "config";
  hint?: string;
  timeout?: string;
};

/** What a toolchain proposes for `andon.yaml`. */
export type Draft = {
  /** What it found, in words for a person: "pnpm workspace", "Vitest". */
  found: string[];
  setup?: string;
  build?: string;
  env?: Record<string, string>;
  checks: Record<string, DraftCheck>;
  /** The project has no tests yet, and the runner is its language's usual one. */
  untested?: boolean;
  /** The program that the project needs and PATH lacks. Such a draft has no checks. */
  lacks?: string;
};

/** The project as git sees it. Paths count from the folder that gets `andon.yaml`. */
export type Project = {
  files: string[];
  read(file: string): string | undefined;
  /** Whether a program is on PATH. */
  has(program: string): boolean;
  /** What a program on PATH prints when asked, such as its version. Empty if it fails. */
  ask(program: string, ...args: string[]): string;
  /** Where these paths start, if in a subfolder. */
  folder?: string;
};

export interface Toolchain {
  name: string;
  /** Names of the files that mark a subfolder as a project of its own. */
  manifests: string[];
  /** Undefined where the project does not use this toolchain. */
  detect(project: Project): Draft | undefined;
}
