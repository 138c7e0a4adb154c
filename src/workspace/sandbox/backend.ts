import type { Rule } from "./walls.ts";

/** A platform's sandbox. */
export type Backend = {
  title: string;
  program: string;
  /** What to try where the program is missing, and where it is refused. */
  hints: { missing: string; refused: string };
  /** The arguments that come before the command. */
  args(rules: Rule[]): string[];
  /** Whether it stays as the command's parent, and passes a signal on as a shell does: 128 plus its number. */
  isParent: boolean;
};
