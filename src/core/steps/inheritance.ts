// What a step takes over from its parent: the checks to read, and how their cases stand on the tree so far.

import { byId, EVERY_CHECK, type Held, idsOf, isRed } from "../case.ts";
import type { Findings, Inheritance } from "../events.ts";
import { seenRed } from "../proof/count.ts";
import type { State } from "../state.ts";
import { withApproved } from "../statement.ts";
import { matches } from "../target.ts";
import { type CheckTerms, checksOfSteps } from "../terms.ts";
import type { Report } from "./step.ts";

/**
 * The parent's checks, those of the merged steps, and its own. A bare check of the whole task that is red waits for
 * the end, since each step on the way to green may change what it prints. So does a second reader.
 * A later step's statements are read from the start, so that no earlier step can change them.
 */
export function checksFor({ terms, steps, baseline }: State, name: string): CheckTerms[] {
  const all = terms.steps ?? [];
  const others = checksOfSteps(all.filter((step, at) => step.name !== name && steps[at]?.stage !== "merged"));
  const { target = [] } = all.find((step) => step.name === name) ?? {};
  const isLate = (check: string): boolean =>
    terms.own.includes(check) && !!baseline?.open.includes(check) && !target.some((pattern) => matches(pattern, check));
  return terms.checks.filter(
    (check) => (check.hasStatements || !others.has(check.name)) && !isLate(check.name) && !check.isReader,
  );
}

/** Whether a merged step changed the harness with no approval. A later step finds those changes in its base. */
export const needsAudit = ({ steps }: State): boolean =>
  steps.some(({ stage, report }) => stage === "merged" && report?.isLoose);

type Judged = Pick<Report, "base" | "tree" | "checks" | "isAudited">;

/** Whether a finished step was judged as the whole would be: on the parent's tree, by its checks and its harness. */
export function isCurrent(state: State, name: string, { base, tree, checks, isAudited }: Judged): boolean {
  const read = new Set(checks);
  if (needsAudit(state) && !isAudited && tree !== base) return false;
  return base === state.checkpoint?.tree && checksFor(state, name).every((check) => read.has(check.name));
}

export function inheritanceOf(state: State, name: string): Inheritance & { cases: Held[] } {
  const { checkpoint, baseline } = state;
  if (!checkpoint || !baseline) throw new Error("A step starts only after the baseline.");
  const [known, seen] = [new Set(checkpoint.checks), seenRed(state)];
  const read = checksFor(state, name).flatMap((check) => (known.has(check.name) ? [check.name] : []));
  const wanted = new Set([...read, EVERY_CHECK]);
  return {
    cases: checkpoint.cases
      .filter(({ check }) => wanted.has(check))
      .map((item) => ({ ...item, role: item.role === "added" ? "added" : undefined })),
    read,
    flaky: checkpoint.flaky,
    touched: baseline.touched,
    took: baseline.took,
    proved: idsOf(checkpoint.cases.filter(({ id, status }) => status === "pass" && seen.has(id))),
  };
}

/**
 * The standing that a finished step must reach again on the merged tree: nothing behind `theirs`, its parent's, and
 * all that it won itself. `former` is what it had inherited before.
 */
export function carried(former: readonly Held[], own: Findings, theirs: readonly Held[]): Held[] {
  const [was, mine] = [byId(former), byId(own.cases)];
  const isGone = new Set(idsOf(former.filter(({ id, role }) => role !== "added" && !mine.has(id))));
  const standing = byId(
    withApproved(theirs, former, own.cases)
      .filter(({ id }) => !isGone.has(id))
      .map((item): Held => (isRed(item) ? { ...item, role: "known" } : item)),
  );
  for (const item of own.cases) {
    if (item.role === "added" || (was.has(item.id) && item.role !== "target")) continue;
    const there = standing.get(item.id);
    const role = item.role === "target" ? "target" : "owed";
    if (item.status !== "pass") standing.set(item.id, there ?? item);
    else if (there && there.status !== "skip") standing.set(item.id, { ...there, role });
    else standing.set(item.id, { ...item, ...UNREAD, role, passes: item.passes && item.passes - 1 });
  }
  return [...standing.values()];
}

const UNREAD = { status: "fail", message: "It passed before the merge, and must pass again." } as const;
