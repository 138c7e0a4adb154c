// No round may go backwards, and missing or skipped is not passed.

import {
  byId,
  type Case,
  EVERY_CHECK,
  type Held,
  isGreenWhenAbsent,
  isPlaceholder,
  isRed,
  isStandIn,
  mayHide,
  weigh,
} from "./case.ts";
import { succession } from "./placeholders.ts";
import { restatement, UNSTATED } from "./statement.ts";

export type Comparison = {
  /** Every case as it now stands, with its role. */
  standing: Held[];
  /** What went backwards. A round that broke anything is not kept. */
  broke: Held[];
};

type Step = { item: Held; broke?: boolean };

export type Change = {
  before: readonly Held[];
  after: readonly Held[];
  /** The checks that were read. The others stand as they stood. */
  checks: readonly string[];
  flaky: readonly string[];
  isHeir: (item: Case, parent: Held) => boolean;
  /** Cases that earlier steps' agents added. They ran before, so no placeholder hid them. */
  lent?: readonly string[];
};

export function compare({ before, after, checks, flaky, isHeir, lent }: Change): Comparison {
  const now = byId(after);
  const wasRead = (item: Case): boolean => item.check === EVERY_CHECK || checks.includes(item.check);
  const old = before.filter((item) => item.role !== "added" && wasRead(item));
  const isLent = new Set(lent);
  const { closed, parentOf } = succession(
    old,
    after.filter(({ id }) => !isLent.has(id)),
  );
  const placeholders = after.filter(isPlaceholder);
  const flakes = new Set(flaky);
  // A judged file is the work, not a test of it. One that passed may go, as long as its judge still decides.
  const judging = new Set(after.filter(({ basis }) => basis === "judged").map(({ check }) => check));
  const isRetired = ({ id, check, basis, status }: Held): boolean =>
    basis === "judged" && status === "pass" && !now.has(id) && judging.has(check);

  const followed = old
    .filter((item) => !closed.has(item.id) && !isRetired(item))
    .map((item) => follow(item, now.get(item.id), placeholders, flakes.has(item.id)));
  const lost = followed.map(({ item }) => item).filter((item) => item.lost);
  const held = byId(followed.map(({ item }) => item));

  function admit(item: Held): Step {
    const parent = isLent.has(item.id) ? undefined : parentOf(item);
    if (parent) {
      const unread = restatement(UNSTATED, item);
      if (unread) return { item: { ...unread, role: isHeir(item, parent) ? "target" : undefined }, broke: true };
      if (isHeir(item, parent) && item.status !== "skip") {
        // Luck: one failure of a target case keeps it open.
        const unlucky = { status: "fail", message: `It passes only at times.\n${item.message ?? ""}` } as const;
        return { item: { ...item, ...(flakes.has(item.id) && unlucky), role: "target" } };
      }
      return { item: isRed(item) ? { ...item, role: "known" } : item };
    }
    if (item.kind === "exit") return uncoverExit(item, old);
    if (item.kind === "finding") return { item, broke: isRed(item) };
    const hidesOld = isPlaceholder(item) && (item.group === undefined || lost.some((gone) => mayHide(item, gone)));
    return hidesOld ? { item, broke: true } : { item: { ...item, role: "added" } };
  }

  const admitted = after.filter((item) => !held.has(item.id) && !isStandIn(item)).map(admit);
  const steps = [...admitted, ...followed];
  return {
    standing: [...followed, ...admitted].map(({ item }) => item).concat(before.filter((item) => !wasRead(item))),
    broke: steps.filter(({ broke }) => broke).map(({ item }) => item),
  };
}

/** What became of a case that the checkpoint had. */
function follow(before: Held, after: Held | undefined, placeholders: Case[], flaky: boolean): Step {
  const { role } = before;
  if (isPlaceholder(before)) {
    const message = "It no longer fails to load, but none of its tests ran.";
    return { item: after && isPlaceholder(after) ? { ...after, role } : { ...before, message } };
  }
  const restated = restatement(before.statement, after);
  if (restated) return { item: { ...restated, role }, broke: true };
  if (after && isRed(after)) {
    // What a bare check printed at base stays the measure while it is a known failure.
    const lines = role === "known" && !before.lines ? undefined : after.lines;
    const item = { ...after, role, lines, passes: before.passes ?? after.passes, statement: before.statement };
    if (breaksTwin(after, before))
      return { item: { ...item, message: `${TWIN_BROKE}\n${after.message ?? ""}` }, broke: true };
    // Under `require: proved`, an approved change to a test takes its witness away. The code broke nothing.
    const isEased = role !== undefined && after.unproved && !after.vacuous && !before.witnessed;
    return { item, broke: isRed(before) ? isWorse(after, before) : !flaky && !isEased };
  }
  if (after?.status === "pass") return { item: { ...after, role } };
  if (before.status === "skip") return { item: before };

  const hider = after ? undefined : placeholders.find((placeholder) => mayHide(placeholder, before));
  if (!after && !hider && isGreenWhenAbsent(before)) {
    return { item: { id: before.id, check: before.check, kind: before.kind, status: "pass", role } };
  }
  const skipped = after?.kind === before.kind && after?.status === "skip";
  const message = hider ? `It is hidden by ${hider.id}.` : skipped ? "It was skipped." : "It did not run.";
  return {
    item: { ...before, status: "fail", lost: hider ? "hidden" : "gone", message, place: undefined },
    broke: !isRed(before),
  };
}

/** Red tests explain a non-zero exit. When the last one turns green, an exit code that stays is no regression. */
function uncoverExit(item: Held, before: readonly Held[]): Step {
  const masks = before.filter((other) => other.check === item.check && isRed(other));
  if (masks.length === 0) return { item, broke: true };
  return { item: { ...item, role: masks.some(({ role }) => role === "target") ? "target" : "known" } };
}

const TWIN_BROKE = "Several tests have this id, and one that passed now fails. The first failure may be the old one:";

/** A known failure hides the green tests that share its id. Both counts must move, or a report is only repeated more or less. */
export const breaksTwin = ({ twins: now }: Case, { twins: was, role }: Held): boolean =>
  role === "known" && was !== undefined && now !== undefined && now.pass < was.pass && now.fail > was.fail;

/** Whether a case that was red has become redder: more findings, or a known failure's broken twin or new diagnostics. */
export function isWorse(after: Case, before: Held): boolean {
  if (weigh([after]) > weigh([before]) || breaksTwin(after, before)) return true;
  if (before.role !== "known" || !before.lines) return false;
  const left = new Map<string, number>();
  for (const line of before.lines) left.set(line, (left.get(line) ?? 0) + 1);
  return (after.lines ?? []).some((line) => {
    left.set(line, (left.get(line) ?? 0) - 1);
    return (left.get(line) ?? 0) < 0;
  });
}
