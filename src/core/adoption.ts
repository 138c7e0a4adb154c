// A harness that a person may approve: new tests that were written first, or a test that should change.

import { byId, type Held, idsOf, isPlaceholder, isRed, mayHide } from "./case.ts";
import type { Inspection } from "./inspection.ts";
import type { Judgement } from "./judgement.ts";
import { breaksTwin } from "./ratchet.ts";
import { isRestated } from "./statement.ts";
import { loudPlaceholders } from "./tripwires.ts";

export type Adoption = {
  /** The standing once the tree's own harness is the pinned one. */
  standing: Held[];
  /** The cases that this harness removes or switches off. */
  dropped: string[];
  /** Those that pass only under it. It was the old test that was seen red, so they are not proved. */
  eased: string[];
};

/** Whatever is newly red becomes a target, and green cases that the new harness hides must come back. */
export function adopt(before: readonly Held[], { orphans }: Inspection, { pinned, own }: Judgement): Adoption {
  const [was, ran, seen] = [byId(before), byId(pinned.cases), byId(own.cases)];
  const [hiders, pinnedHiders] = [loudPlaceholders(own.cases), loudPlaceholders(pinned.cases)];
  function isDropped(item: Held): boolean {
    if (isRestated(item)) return !seen.has(item.id);
    if (!(item.lost || (isPlaceholder(item) && !seen.has(item.id)))) return false;
    if (hiders.some((hider) => mayHide(hider, item))) return false;
    // A case that is gone under the pinned harness too was lost by the code, and stays owed.
    const other = ran.get(item.id);
    return other ? other.status !== "skip" : orphans.length > 0 || pinnedHiders.some((hider) => mayHide(hider, item));
  }
  const dropped = new Set(own.standing.filter(isDropped));
  const standing = own.standing
    .filter((item) => !dropped.has(item))
    .map((item): Held => (isRestated(item) ? { ...(seen.get(item.id) ?? item), role: item.role } : item))
    .map((item): Held => {
      const earlier = was.get(item.id);
      if (!isRed(item)) return item.role === "added" ? { ...item, role: undefined } : item;
      const isKnown = earlier?.role === "known" && isRed(earlier) && !breaksTwin(item, earlier);
      return isKnown
        ? { ...earlier, statement: item.statement }
        : { ...item, role: item.lost && earlier?.status === "pass" ? "owed" : "target" };
    });
  const redIfPinned = new Set(idsOf(pinned.standing.filter(isRed)));
  const eased = idsOf(standing.filter(({ id, status }) => status === "pass" && redIfPinned.has(id)));
  return { standing, dropped: idsOf([...dropped]), eased };
}
