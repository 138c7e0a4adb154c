import type { Ms } from "../core/reading.ts";

export type Check = {
  name: string;
  run: string;
  report?: string;
  from?: string[];
  /** Globs, or a format's name where the command writes to `$ANDON_COVERAGE`. */
  coverage?: string[];
  /** A JSON Schema that its output must fit. */
  schema?: string;
  dir?: string;
  timeout?: Ms;
  hint?: string;
  when?: "always" | "final";
  only?: string;
  pin?: "all" | "config";
  /** The folder of a held-out check, and a digest of its files at the run's start. */
  hidden?: string;
  digest?: string;
};

export const DEFAULT_TIMEOUT: Ms = 20 * 60_000;
