// A repository's rule set, as plain JSON: a run stores it, and the hook caches it.
import type { Rule, Tiers } from "../core/firing.ts";
import type { Example } from "./gate.ts";
import type { CommandMatcher } from "./matchers/command.ts";

/** A gate as data. Every matcher that it has must fire; of a matcher's list, any one. */
export type Definition = Rule & {
  command?: CommandMatcher[];
  path?: string[];
  added?: string[];
  removed?: string[];
  pattern?: Pattern[];
  run?: string;
  /** Globs that tie `added`, `removed`, `pattern` and `run` to paths. */
  files?: string[];
  /** A text is a command line, or a path. */
  red: (string | Example)[];
  green: (string | Example)[];
};

/** An ast-grep pattern. Code that parses only within other code has a `context`, and the `selector` of its node. */
export type Pattern = string | { context: string; selector: string };

export type Rules = {
  /** The folder that holds `.andon/`, from the top of the repository. Globs count from it. */
  project: string;
  /** The contract's `gates`. */
  tiers: Tiers;
  /** The gates of `.andon/gates/` that have shown that they fire, and that they hold back. */
  own: Definition[];
  /** Those that do not guard, and why. */
  broken: { gate: string; message: string; hint: string }[];
};
