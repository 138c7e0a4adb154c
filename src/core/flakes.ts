// No failure is acted on after one sighting. This settles a tree's readings into one result for each case.
import { byId, type Case, EVERY_CHECK, type Held, idsOf, isPlaceholder, isRed } from "./case.ts";
import { breaksTwin, isWorse } from "./ratchet.ts";
import { checksOf, type Need, passesShare, type Reading } from "./reading.ts";
import { type Sighting, sightingsIn } from "./sightings.ts";
import { checkNames, type Terms } from "./terms.ts";

/** Reruns where they are cheap, or where the case is known to pass at times. Any other failure gets one. */
const PATIENT_RERUNS = 5;
/** On a long suite, a case that has never passed is rerun alone twice, and then only within this share of its time. */
const RERUN_SHARE = 1 / 10;
/** A case that passes alone and fails in this many whole readings depends on its neighbours, and is red. */
const WHOLE_TRIES = 3;
/** A case that passes with its check and fails this often alone, with no pass, needs its neighbours. It is no flake. */
const ALONE_TRIES = 10;
/** More cases than this are not run alone. */
export const MOST_ALONE = 20;

export type Settled = {
  /** A case that no reading saw pass, fail or skip is absent. */
  cases: Held[];
  flaky: string[];
  /** The rerun that is still owed. Until it is read, its cases count as red. */
  rerun?: Need;
};

/** `before` is the checkpoint's standing, and `excused` the flakes that the base showed. */
export function settle(
  terms: Terms,
  readings: readonly Reading[],
  before: readonly Held[],
  excused: string[],
): Settled {
  const sightingsOf = sightingsIn(readings);
  const held = byId(before);
  const all = new Map(held);
  for (const { cases, only } of readings) {
    if (!only) for (const item of cases) if (!all.has(item.id)) all.set(item.id, { ...item, passes: undefined });
  }
  const context = { excused: new Set(excused), alone: new Set(checkNames(terms, (check) => check.only)), readings };
  const settled: Settled = { cases: [], flaky: [] };
  const owed: Record<Rerun, Case[]> = { whole: [], alone: [] };
  for (const known of all.values()) {
    const { item, flaky, rerun } = weighUp(known, held.get(known.id), sightingsOf(known), context);
    if (item) settled.cases.push(item);
    if (flaky) settled.flaky.push(known.id);
    if (rerun) owed[rerun].push(known);
  }
  return { ...settled, rerun: rerunFor(owed, readings) };
}

type Rerun = "whole" | "alone";
type Context = { excused: ReadonlySet<string>; alone: ReadonlySet<string>; readings: readonly Reading[] };
type Weighed = { item?: Held; flaky?: boolean; rerun?: Rerun };

function weighUp(known: Held, before: Held | undefined, sightings: Sighting[], context: Context): Weighed {
  if (failsOnlyAlone(sightings)) {
    const whole = sightings.filter(({ reading }) => !reading.only);
    const item = steady(whole, before);
    const note = `${known.id} passes with its whole check, and never alone`;
    if (sightings.length - whole.length >= ALONE_TRIES) return { item: item && { ...item, note } };
    if (canRunAlone(known, sightings, context)) return { item: sightings.at(-1)?.item, rerun: "alone" };
  }
  const isTarget = before?.role === "target" && !isPlaceholder(before);
  const mustPass = isTarget || (before?.status === "pass" && before.role !== "added");
  const isBad = ({ saw, reading }: Sighting): boolean =>
    saw === "fail" || (mustPass && saw !== "pass" && (saw !== "hidden" || (isTarget && reading.why === "confirm")));
  const bad = sightings.find(isBad);
  if (!bad) return { item: steady(sightings, before) };

  const since = sightings.slice(sightings.indexOf(bad) + 1);
  const failure = bad.saw === "missing" && bad.item?.status === "pass" ? undefined : bad.item;
  const pass = since.find(({ saw }) => saw === "pass");
  const passedWhole = sightings.some(({ saw, reading }) => saw === "pass" && !reading.only);
  if (pass && (passedWhole || context.excused.has(known.id))) {
    // Luck: one failure of a target case keeps it open.
    if (isTarget) return { item: unlucky(known, failure), flaky: true };
    return { item: pass.item && { ...pass.item, message: failure?.message, place: failure?.place }, flaky: true };
  }
  if (pass) {
    const tried = sightings.filter(({ reading }) => !reading.only).length;
    const message = `It passes alone, and fails with its whole check.\n${failure?.message ?? ""}`;
    return { item: failure && { ...failure, message }, rerun: tried < WHOLE_TRIES ? "whole" : undefined };
  }

  const last = since.findLast(({ saw }) => saw === "fail")?.item;
  const item = failure?.twins ? (spared(sightings, known) ?? failure) : last ? sameLines(last, failure) : failure;
  const isNews =
    !bad.reading.recalled &&
    (!before ||
      !isRed(before) ||
      (before.role === "owed" && bad.saw === "fail" && before.lost) ||
      (item !== undefined && isWorse(item, before)));
  if (!isNews) return { item: passedWhole && isTarget ? unlucky(known, failure) : item };
  const alone = bad.saw === "fail" && !before?.twins && canRunAlone(known, since, context);
  const patient = passedWhole || context.excused.has(known.id) || before?.role === "known";
  const lone = since.flatMap(({ reading }) => (reading.only ? [reading] : []));
  const isCheap =
    since.length === 0 || lone.length === 1 || (lone.length > 1 && !passesShare(context.readings, lone, RERUN_SHARE));
  const due = patient || (alone && isCheap) ? PATIENT_RERUNS : 1;
  return { item, rerun: since.length >= due ? undefined : alone ? "alone" : "whole" };
}

const failsOnlyAlone = (sightings: Sighting[]): boolean =>
  sightings[0]?.saw === "pass" &&
  sightings.some(({ reading }) => reading.only) &&
  sightings.every(({ saw, reading }) => saw === (reading.only && !reading.recalled ? "fail" : "pass"));

/** A case whose name changes from one reading to the next cannot be guarded, so it may come and go. */
function steady(sightings: Sighting[], before: Held | undefined): Held | undefined {
  const item = (sightings.find(({ saw }) => saw === "pass") ?? sightings.find((seen) => seen.item))?.item;
  const comesAndGoes = !before && sightings.some(({ saw, item }) => saw === "missing" && !item);
  return item && comesAndGoes ? { ...item, role: "added" } : item;
}

/** A twin that passes in one whole reading is flaky, and not broken. */
const spared = (sightings: Sighting[], known: Held): Case | undefined =>
  sightings.find(({ saw, item, reading }) => saw === "fail" && item && !reading.only && !breaksTwin(item, known))?.item;

function unlucky(known: Held, failure: Case | undefined): Held {
  const message = `It passes only at times.\n${failure?.message ?? "It did not run in one reading."}`;
  return { ...known, ...failure, status: "fail", message, role: undefined, lost: undefined };
}

/** Diagnostics that differ between two readings of one tree cannot guard anything. */
const sameLines = (last: Case, first: Case | undefined): Case =>
  String(last.lines) === String(first?.lines) ? last : { ...last, lines: undefined };

/** An `only` command that failed to bring the case up is not tried again. */
function canRunAlone(known: Case, since: Sighting[], { alone, readings }: Context): boolean {
  if (known.kind !== undefined || !alone.has(known.check)) return false;
  const asked = readings.filter(({ only, why }) => why === "rerun" && only?.includes(known.id));
  return asked.every((reading) => since.some((sighting) => sighting.reading === reading));
}

function rerunFor({ whole, alone }: Record<Rerun, Case[]>, readings: readonly Reading[]): Need | undefined {
  if (whole.length === 0 && alone.length === 0) return undefined;
  if (whole.length === 0 && alone.length <= MOST_ALONE) {
    return { need: { why: "rerun", checks: checksOf(alone), only: idsOf(alone) } };
  }
  const checks = checksOf([...whole, ...alone]);
  const everything = [...new Set(readings.flatMap((reading) => reading.checks))];
  return { need: { why: "rerun", checks: checks.includes(EVERY_CHECK) ? everything : checks } };
}
