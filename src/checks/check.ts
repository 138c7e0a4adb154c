import type { Ms } from "../core/reading.ts";

export type Check = {
  name: string;
  run: string;
  report?: string;
  from?: string[];
  dir?: string;
  timeout?: Ms;
  hint?: string;
  when?: "always" | "final";
  only?: string;
  pin?: "all" | "config";
};

export const DEFAULT_TIMEOUT: Ms = 20 * 60_000;
