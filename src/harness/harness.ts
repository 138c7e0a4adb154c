// The harness: everything that decides the verdict and is not the code under test.
import type { Role } from "../core/change.ts";

/** What the contract says about the harness. Paths and globs count from `project`. */
export type Setting = {
  /** The folder that holds `andon.yaml`, from the top of the repository. */
  project: string;
  /** Each command of each check, with the folder in which it runs. */
  commands: { run: string; dir: string }[];
  /** The task file, where it lies in the repository. */
  task?: string;
  protect: string[];
  unprotect: string[];
};

/** The pinned tree. Paths count from the top of the repository. */
export type Base = {
  files(): Promise<string[]>;
  /** A file that is not there, or is very large, is left out. */
  read(files: string[]): Promise<Map<string, string>>;
};

/** For a file of which only a part is harness: a manifest's sections, or a source file's inline tests. */
export type Parts = {
  kind: "config" | "test";
  /**
   * The text `code`, with its harness part replaced by that of `harness`, or by none where that is undefined.
   * It is `code` itself, byte for byte, where the two parts agree, and undefined where a text cannot be taken apart.
   */
  splice(code: string, harness: string | undefined): string | undefined;
};

/** Paths count from the top of the repository. */
export type Harness = { roleOf(file: string): Role; partsOf(file: string): Parts | undefined };
