import type { Change } from "../core/change.ts";
import type { Evidence, Rule } from "../core/firing.ts";

/** A rule that stops one known mistake. */
export type Gate = Rule & {
  /** Each piece of evidence names an offending file. None is no firing. */
  match(change: Change): Evidence[];
};
