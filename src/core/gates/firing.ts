// What a gate says when it fires: what, with the evidence; why; and what to do instead.
import { digest } from "../values/digest.ts";

export type Tier = "deny" | "block" | "warn";

export type Rule = {
  name: string;
  tier: Tier;
  incident: { what: string; date?: string; cost?: string };
  instead: string;
  /** It guards the harness: only a file's harness part is put back, and a person may approve the change instead. */
  guardsHarness?: true;
};

/** `commit` is the one of a push that holds it. */
export type Evidence = { text: string; file?: string; line?: number; commit?: string };

export type Firing = Omit<Rule, "name"> & {
  gate: string;
  /** The first few pieces. */
  evidence: Evidence[];
  /** The findings past those, each as `findingOf` names it. */
  more?: string[];
  /** All offending files. */
  files: string[];
  /** The reason that a person gave for letting it pass. */
  overridden?: string;
  /** An override waits, and was kept because something else refuses. */
  isWaiting?: true;
};

const MOST_EVIDENCE = 10;
const MOST_NAMED = 200;

/** The same finding has the same name wherever its line has moved. */
export const findingOf = ({ file = "", text }: Evidence): string => digest(`${file}\n${text}`);

/** A flood is named by its size. */
function moreOf(evidence: Evidence[]): Pick<Firing, "more"> {
  const flood = evidence.length > MOST_NAMED ? [`${evidence.length} in all`] : [];
  const more = [...evidence.slice(MOST_EVIDENCE, MOST_NAMED).map(findingOf), ...flood];
  return more.length > 0 ? { more } : {};
}

/** No evidence is no firing. */
export function fire(rule: Rule, evidence: Evidence[], files?: string[]): Firing[] {
  if (evidence.length === 0) return [];
  const { name: gate, tier, incident, instead, guardsHarness } = rule;
  const offending = files ?? [...new Set(evidence.flatMap(({ file }) => file ?? []))];
  return [
    {
      gate,
      tier,
      incident,
      instead,
      guardsHarness,
      evidence: evidence.slice(0, MOST_EVIDENCE),
      files: offending,
      ...moreOf(evidence),
    },
  ];
}

export const blocks = ({ tier, overridden }: Firing): boolean => tier !== "warn" && overridden === undefined;

/** The contract's `gates`. */
export type Tiers = Record<string, Tier | "off">;

export const retier = (firings: readonly Firing[], tiers: Tiers = {}): Firing[] =>
  firings.flatMap((firing) => {
    const tier = Object.hasOwn(tiers, firing.gate) ? tiers[firing.gate] : undefined;
    return tier === "off" ? [] : [{ ...firing, tier: tier ?? firing.tier }];
  });

export const gatesOf = (firings: readonly Firing[]): string[] => [...new Set(firings.map(({ gate }) => gate))];

/** A gate fires once for a whole commit, push or branch. */
export function oneEach(firings: Firing[]): Firing[] {
  const keyOf = ({ gate, tier }: Firing): string => `${gate} ${tier}`;
  return [...new Map(firings.map((firing) => [keyOf(firing), firing]))].map(([key, firing]) => {
    const all = firings.filter((other) => keyOf(other) === key);
    const evidence = all.flatMap((one) => one.evidence);
    const more = [...(moreOf(evidence).more ?? []), ...all.flatMap((one) => one.more ?? [])];
    const files = [...new Set(all.flatMap((one) => one.files))];
    return { ...firing, evidence: evidence.slice(0, MOST_EVIDENCE), files, ...(more.length > 0 && { more }) };
  });
}
