// Two readings. A tree is read under the pinned harness and under its own, and both must hold.
import { byId, type Case, EVERY_CHECK, type Held, isPlaceholder, isRed, mayHide } from "./case.ts";
import { checksRead } from "./findings.ts";
import { settle } from "./flakes.ts";
import { type Firing, retier } from "./gates/firing.ts";
import { publicName } from "./held-out.ts";
import type { Inspection } from "./inspection.ts";
import { type Comparison, compare } from "./ratchet.ts";
import type { Need, Reading, Tree } from "./reading.ts";
import { isHeir } from "./target.ts";
import type { CheckTerms, Terms } from "./terms.ts";
import { disputes } from "./tripwires.ts";

export type Docket = {
  terms: Terms;
  inspection: Inspection;
  /** The standing that the tree must not fall behind. */
  before: readonly Held[];
  /** What the base showed: its flakes, and the pinned files that its reading changed. */
  excused: { flaky: string[]; touched: string[] };
  /** The base's placeholders. A case that none of them hid was not red there, so it is no known failure. */
  hiders?: readonly Case[];
  /** The cases that the agents of earlier steps added. */
  lent?: string[];
  readingsOf(tree: Tree): Reading[];
  /** The tree's own harness may become the pinned one, so held-out checks are read under it too. */
  isProposed?: boolean;
  /** No rerun follows a reading that timed out. */
  isTimeUp?: boolean;
};

/** One tree that is read, with `terms` narrowed to the checks that are read on it. */
export type Side = { tree: Tree; terms: Terms; readings: Reading[] };

export type Judgement = Comparison & {
  sides: Side[];
  /** The checks that were read on every side. */
  checks: string[];
  flaky: string[];
  fired: Firing[];
  /** What each harness gave by itself. */
  pinned: View;
  own: View;
};

export type View = Comparison & { cases: Held[] };

export type SideNeed = Need & { tree: Tree };

export function judge(docket: Docket): SideNeed | Judgement {
  const { terms, inspection, before, excused } = docket;
  const pinnedTree = ({ pin = "all", isReader }: CheckTerms): Tree =>
    isReader ? inspection.tree : inspection.pinned[pin];
  const ownTree = (check: CheckTerms): Tree =>
    check.hidden && !docket.isProposed ? pinnedTree(check) : inspection.tree;
  const trees = [...new Set([...terms.checks.map(pinnedTree), ...terms.checks.map(ownTree)])];
  // The first side gets the repeats that a verdict counts.
  const isPinned = (tree: Tree): number => Number(tree === inspection.pinned.all);
  const sides = trees
    .sort((a, b) => isPinned(b) - isPinned(a))
    .map((tree): Side => {
      const checks = terms.checks.filter((check) => pinnedTree(check) === tree || ownTree(check) === tree);
      return { tree, terms: { ...terms, checks }, readings: docket.readingsOf(tree) };
    });
  const unread = owed(sides, "round", ({ final }) => !final);
  if (unread) return unread;

  const settled = sides.map((side) => ({ side, ...settle(side.terms, side.readings, before, excused.flaky) }));
  for (const { side, rerun } of settled) {
    if (rerun && !(docket.isTimeUp && side.readings.some(({ timedOut }) => timedOut)))
      return { tree: side.tree, ...rerun };
  }
  const missing = new Set(sides.flatMap((side) => unreadOn(side).map(({ name }) => name)));
  const checks = terms.checks.map(({ name }) => name).filter((name) => !missing.has(name));
  const flaky = [...new Set(settled.flatMap((result) => result.flaky))];

  function viewUnder(treeOf: (check: CheckTerms) => Tree, extra: Case[]): View {
    const found = settled.map(({ side, cases, flaky }) => {
      const here = terms.checks.filter((check) => treeOf(check) === side.tree && !missing.has(check.name));
      const names = new Set(here.flatMap(({ name }) => [name, EVERY_CHECK]));
      const own = cases.filter(({ check }) => names.has(check));
      // To pass at times under one harness excuses no failure under the other.
      return { cases: own, flaky: flaky.filter((id) => own.some((item) => item.id === id)) };
    });
    const cases = [...byId([...found.flatMap((side) => side.cases), ...extra]).values()];
    const change = { before, after: cases, checks, flaky: found.flatMap((side) => side.flaky), lent: docket.lent };
    // A recalled ruling holds the cases that the tree lost, which no harness ran.
    return {
      cases: cases.filter(({ lost }: Held) => !lost),
      ...compare({ ...change, isHeir: isHeir(terms, docket.hiders) }),
    };
  }
  const touches = touchesOf(sides, docket);
  const pinned = viewUnder(pinnedTree, touches);
  if (sides.length === 1) return { ...pinned, sides, checks, flaky, fired: [], pinned, own: pinned };
  const own = viewUnder(ownTree, touches);
  const fired = disputes(
    { before, pinned: pinned.cases, own: own.cases, flaky: new Set([...flaky, ...excused.flaky]) },
    inspection.harnessFiles,
    publicName(terms),
  );
  return { ...worstOf(pinned, own), sides, checks, flaky, fired: retier(fired, terms.tiers), pinned, own };
}

const unreadOn = ({ terms, readings }: Side): CheckTerms[] =>
  terms.checks.filter(({ name }) => !checksRead(readings).includes(name));

/** The first reading that some side still lacks. */
export function owed(
  sides: Side[],
  why: "round" | "final",
  isDue: (check: CheckTerms) => boolean,
): SideNeed | undefined {
  for (const side of sides) {
    const due = unreadOn(side).filter(isDue);
    if (due.length > 0) return { tree: side.tree, need: { why, checks: due.map(({ name }) => name) } };
  }
  return undefined;
}

/** A reading that changes a pinned file, where the base's did not, is red. The agent's own files are its own. */
function touchesOf(sides: Side[], { inspection, excused }: Docket): Case[] {
  const isExcused = new Set(excused.touched);
  const isOwn = new Set(inspection.harnessFiles);
  const files = sides.flatMap(({ tree, readings }) =>
    readings.flatMap(({ touched = [] }) =>
      touched.filter((file) => tree === inspection.pinned.all || !isOwn.has(file)),
    ),
  );
  return [...new Set(files)]
    .filter((file) => !isExcused.has(file))
    .map((file) => ({
      id: `(harness) > ${file}`,
      check: EVERY_CHECK,
      status: "fail",
      kind: "finding",
      message: "This pinned file was written while the checks ran. The code and the build must leave it alone.",
    }));
}

/** A case that only the agent's harness has is the agent's own, and stands in for no pinned one. */
function worstOf(pinned: View, own: View): Comparison {
  const [theirs, mine] = [byId(pinned.standing), byId(own.standing)];
  const hiders = own.cases.filter(isPlaceholder);
  const shared = pinned.standing.map((item): Held => {
    const other = mine.get(item.id);
    if (other?.lost === "restated" && item.lost !== "restated") return other;
    // One that is lost with nothing to hide it has moved, or has fired a tripwire.
    if (isRed(item) || !other || !isRed(other) || (other.lost && !hiders.some((hider) => mayHide(hider, other))))
      return item;
    const message = `It passes under the pinned harness, and not under the changed one.\n${other.message ?? ""}`;
    return { ...other, message: other.lost ? other.message : message };
  });
  const added = own.standing.filter(({ id }) => !theirs.has(id)).map((item): Held => ({ ...item, role: "added" }));
  const standing = [...shared, ...added];
  const isBroken = new Set([...pinned.broke, ...own.broke].map(({ id }) => id));
  return { standing, broke: standing.filter((item) => isRed(item) && isBroken.has(item.id)) };
}
