// How often a gate is right, and the rule that proposes another tier for it. A person makes the change.
import type { Tier } from "./firing.ts";

/** Firings that a person has judged, by a mark or by an override. */
export type Judged = { right: number; wrong: number };

export type Precision = { value: number; low: number; high: number };

/** A gate should block if it is right this often. Fewer judged firings than `fewest` say nothing. */
export const BAR = { precision: 0.7, fewest: 5 };

const Z = 1.959964;

/** With Wilson's 95% interval. Undefined where nothing was judged. */
export function precisionOf({ right, wrong }: Judged): Precision | undefined {
  const all = right + wrong;
  if (all === 0) return undefined;
  const centre = (right + Z ** 2 / 2) / (all + Z ** 2);
  const half = (Z * Math.sqrt((right * wrong) / all + Z ** 2 / 4)) / (all + Z ** 2);
  return { value: right / all, low: right === 0 ? 0 : centre - half, high: wrong === 0 ? 1 : centre + half };
}

export type Move = { action: "promote" | "demote"; to: Tier };

/** Only where the whole interval lies on one side of the bar, and by one step. Nothing is promoted to `deny`. */
export function moveFor(tier: Tier, judged: Judged): Move | undefined {
  const precision = precisionOf(judged);
  if (!precision || judged.right + judged.wrong < BAR.fewest) return undefined;
  if (tier === "warn") return precision.low >= BAR.precision ? { action: "promote", to: "block" } : undefined;
  return precision.high < BAR.precision ? { action: "demote", to: tier === "deny" ? "block" : "warn" } : undefined;
}
