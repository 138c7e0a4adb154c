// What each reading of one tree says about one case.
import { byId, type Case, EVERY_CHECK, type Held, isGreenWhenAbsent, isPlaceholder, mayHide } from "./case.ts";
import type { Reading } from "./reading.ts";

export type Sighting = {
  /** `hidden` is behind a placeholder; `missing` is gone with no such excuse. */
  saw: "pass" | "fail" | "skip" | "missing" | "hidden";
  item?: Case;
  reading: Reading;
};

/** Returns a lookup of a case's sightings, oldest first. `known` is the case as it stood before. */
export function sightingsIn(readings: readonly Reading[]): (known: Held) => Sighting[] {
  const indexed = readings.map((reading) => ({
    reading,
    cases: byId(reading.cases),
    placeholders: reading.cases.filter(isPlaceholder),
    chosen: reading.only && new Set(reading.only),
  }));
  return (known) => {
    const sightings: Sighting[] = [];
    for (const { reading, cases, placeholders, chosen } of indexed) {
      const item = cases.get(known.id);
      if (chosen && !(chosen.has(known.id) && item && item.status !== "skip")) continue;
      if (known.check !== EVERY_CHECK && !reading.checks.includes(known.check)) continue;
      if (item) sightings.push({ saw: seenAs(item, known), item, reading });
      else if (placeholders.some((placeholder) => mayHide(placeholder, known)))
        sightings.push({ saw: "hidden", reading });
      else sightings.push({ saw: isGreenWhenAbsent(known) || isPlaceholder(known) ? "pass" : "missing", reading });
    }
    return sightings;
  };
}

function seenAs(item: Case, known: Held): Sighting["saw"] {
  if (item.kind === "invented") return "missing";
  // Two tests can share an id. If the one that failed vanishes, the other must not pass for both.
  const due =
    known.passes === undefined || known.role === "added" ? 1 : known.passes + (known.status === "fail" ? 1 : 0);
  return item.status === "pass" && (item.passes ?? 1) < due ? "missing" : item.status;
}
