// Before done, the green reading is repeated.
import { type Case, type Held, idsOf } from "./case.ts";
import { MOST_ALONE } from "./flakes.ts";
import { checksOf, type Ms, type Need, passesShare, type Reading } from "./reading.ts";
import { checkNames, type Terms } from "./terms.ts";

const MOST_REPEATS = 10;
const ALONE_SHARE = 1 / 4;

/** A repeat in which the chosen cases never came up, or cannot pass alone, confirms nothing. */
export const confirmations = (readings: readonly Reading[]): Reading[] =>
  readings.filter((reading) => reading.why === "confirm" && !missedItsCases(reading));

/** At least once, and up to ten times within `budget`. Where two whole readings would pass that, the target alone. */
export function confirm(terms: Terms, readings: readonly Reading[], target: Held[], budget: Ms): Need | undefined {
  // Steps share the repeats, since the whole is confirmed again.
  const share = terms.step?.among ?? 1;
  const made = confirmations(readings);
  const spent = made.reduce((sum, { took }) => sum + took, 0);
  const last = made.at(-1);
  if (last && (made.length >= MOST_REPEATS / share || spent + last.took > budget / share)) return undefined;

  const aimed = checksOf(target);
  const isSlow = 2 * (readings[0]?.took ?? 0) > budget && target.length > 0;
  const checks = checkNames(terms, ({ name, final }) => aimed.includes(name) || !(final || isSlow));
  const canChoose = terms.checks.every(({ name, only }) => only || !aimed.includes(name));
  const alone = isSlow && canChoose && target.length <= MOST_ALONE && target.every(({ kind }) => kind === undefined);
  const only = alone && !readings.some(missedItsCases) ? idsOf(target) : undefined;
  return { need: { why: "confirm", checks: checks.length > 0 ? checks : checkNames(terms), only } };
}

/** Whether a target that nothing casts doubt on has run alone for its share of a long suite's time. */
export const hasHadShare = (readings: readonly Reading[]): boolean =>
  passesShare(readings, confirmations(readings), ALONE_SHARE);

function missedItsCases({ only, why, cases }: Reading): boolean {
  const cameUp = ({ status }: Case): boolean => status === "pass" || (status === "fail" && why !== "confirm");
  return only?.some((id) => !cases.some((item) => item.id === id && cameUp(item))) ?? false;
}
