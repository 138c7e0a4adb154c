// A harness that a person may approve: new tests that were written first, or a test that should change.
import { byId, type Held, idsOf, isPlaceholder, isRed, mayHide } from "./case.ts";
import type { Inspection } from "./inspection.ts";
import type { Judgement } from "./judgement.ts";
import type { Terms } from "./terms.ts";
import { loudPlaceholders } from "./tripwires.ts";

export type Adoption = {
  /** The standing once the tree's own harness is the pinned one. */
  standing: Held[];
  /** The cases that this harness removes or switches off. */
  dropped: string[];
};

/** Whatever is newly red becomes a target, so green cases that the new harness hides must come back. */
export function adopt(before: readonly Held[], { orphans }: Inspection, { pinned, own }: Judgement): Adoption {
  const [was, ran, seen] = [byId(before), byId(pinned.cases), byId(own.cases)];
  const [hiders, pinnedHiders] = [loudPlaceholders(own.cases), loudPlaceholders(pinned.cases)];
  function isDropped(item: Held): boolean {
    if (!(item.lost || (isPlaceholder(item) && !seen.has(item.id)))) return false;
    if (hiders.some((hider) => mayHide(hider, item))) return false;
    // A case that is gone under the pinned harness too was lost by the code, and stays owed.
    const other = ran.get(item.id);
    return other ? other.status !== "skip" : orphans.length > 0 || pinnedHiders.some((hider) => mayHide(hider, item));
  }
  const dropped = new Set(own.standing.filter(isDropped));
  const standing = own.standing
    .filter((item) => !dropped.has(item))
    .map((item): Held => {
      const earlier = was.get(item.id);
      if (!isRed(item)) return item.role === "added" ? { ...item, role: undefined } : item;
      const isKnown = earlier?.role === "known" && isRed(earlier);
      return isKnown ? earlier : { ...item, role: "target" };
    });
  return { standing, dropped: idsOf([...dropped]) };
}

/** Whether the new tests show that the goal is not met yet. A lint finding or a syntax error shows nothing. */
export function hasWitness(terms: Terms, { harnessFiles, unread }: Inspection, standing: readonly Held[]): boolean {
  const tests = new Set(terms.checks.filter(({ pin }) => pin !== "config").map(({ name }) => name));
  const red = standing.filter((item) => item.role === "target" && isRed(item) && !item.lost);
  const isUnloaded = (item: Held): boolean => isPlaceholder(item) || item.id === item.check;
  if (harnessFiles.length === 0 || (unread.some(({ unparsed }) => unparsed) && red.some(isUnloaded))) return false;
  return red.some((item) =>
    isPlaceholder(item) ? !item.silent && isOfTests(item) : !item.kind && tests.has(item.check),
  );

  function isOfTests({ check }: Held): boolean {
    return tests.has(check) || !terms.checks.some(({ name }) => name === check);
  }
}

/** A repository with no tests is red in one placeholder. If that now fails in another way, a new test did it. */
export const withoutIdlePlaceholders = (cases: readonly Held[]): Held[] =>
  cases.filter((item) => !(isPlaceholder(item) && item.silent));
