/** A check as `andon.yaml` spells it. */
export type DraftCheck = {
  run: string;
  report?: string;
  from?: string;
  dir?: string;
  only?: string;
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
};

/** The project as git sees it. Paths count from the folder that gets `andon.yaml`. */
export type Project = {
  files: string[];
  read(file: string): string | undefined;
  /** Whether a program is on PATH. */
  has(program: string): boolean;
};

export interface Toolchain {
  name: string;
  /** Undefined where the project does not use this toolchain. */
  detect(project: Project): Draft | undefined;
}
