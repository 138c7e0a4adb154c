import type { Tiers } from "./firing.ts";
import type { Ms } from "./reading.ts";

export type Limits = { rounds: number; time: Ms; tokens: number; cost: number; stall: number; idle: Ms; confirm: Ms };

export const DEFAULT_LIMITS: Limits = {
  rounds: 10,
  time: 3_600_000,
  tokens: 5_000_000,
  cost: 10,
  stall: 3,
  idle: 900_000,
  confirm: 60_000,
};

/** What the law needs to know of a check. */
export type CheckTerms = { name: string; final: boolean; only: boolean; pin?: "all" | "config"; hidden?: boolean };

/** What the law needs to know of the contract. */
export type Terms = {
  goal?: string;
  /** Patterns over case ids. */
  target: string[];
  /** The task's own checks, by name. */
  own: string[];
  checks: CheckTerms[];
  /** Those that a person set; the rest have their defaults. */
  limits: Partial<Limits>;
  /** A name for each agent, in the order in which they take over. */
  ladder: string[];
  tiers?: Tiers;
  /** For a goal that no check decides: the agent first writes tests, which a person approves, or `yes` does. */
  testsFirst?: "approve" | "yes";
};

/** A goal that no check decides yet. */
export const isOpenEnded = ({ goal, target, own }: Pick<Terms, "goal" | "target" | "own">): boolean =>
  goal !== undefined && target.length === 0 && own.length === 0;

/** Without tests first, only a person can judge such a goal. */
export const needsReview = (terms: Terms): boolean => isOpenEnded(terms) && terms.testsFirst === undefined;

export const checkNames = (terms: Terms, keep: (check: CheckTerms) => boolean = () => true): string[] =>
  terms.checks.filter(keep).map((check) => check.name);
