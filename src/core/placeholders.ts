// A placeholder closes only when real cases take its place.
import { byId, type Case, EVERY_CHECK, type Held, isPlaceholder, isReal, mayHide, mayHold } from "./case.ts";

export type Succession = {
  /** The ids of the placeholders that closed. */
  closed: Set<string>;
  /** The placeholder that hid a case which is now seen for the first time. */
  parentOf(item: Case): Held | undefined;
};

export function succession(before: readonly Held[], after: readonly Case[]): Succession {
  const placeholders = before.filter(isPlaceholder);
  if (placeholders.length === 0) return { closed: new Set(), parentOf: () => undefined };
  const [was, now] = [byId(before.filter((item) => !isPlaceholder(item))), byId(after)];
  const isGone = ({ id }: Case): boolean => !["placeholder", "invented"].includes(now.get(id)?.kind ?? "");
  const ran = after.filter((item) => isReal(item) && item.status !== "skip");

  // Where a report names no files, each new case can stand for one file only.
  const unplaced = new Map<string, number>();
  for (const { id, check, group } of ran) {
    if (group === undefined && !was.has(id)) unplaced.set(check, (unplaced.get(check) ?? 0) + 1);
  }
  const gone = placeholders.filter(isGone);

  function isClosed(placeholder: Case): boolean {
    const { id, check, group } = placeholder;
    if (check === EVERY_CHECK || now.get(id)?.kind === "empty") return true;
    if (group === undefined) return after.some((item) => item.check === check && item.status !== "skip");
    if (ran.some((item) => item.group !== undefined && mayHold(placeholder, item))) return true;
    return (unplaced.get(check) ?? 0) >= gone.filter((other) => other.check === check).length;
  }

  const closed = gone.filter(isClosed);
  const isClosedId = new Set(closed.map(({ id }) => id));
  return {
    closed: isClosedId,
    parentOf(item) {
      const parents = (item.group === undefined ? gone : placeholders).filter(
        // One file that fails to load does not hide another, unless nothing ran.
        (parent) => mayHide(parent, item) && (parent.group !== undefined || isClosedId.has(parent.id)),
      );
      const own = parents.filter((parent) => mayHold(parent, item));
      const likeliest = own.length > 0 ? own : parents;
      return likeliest.find(({ role }) => role === "target") ?? likeliest[0];
    },
  };
}
