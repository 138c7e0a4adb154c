// Tables of patterns that a gate looks for in the code under test.
import type { Language } from "../syntax/parse.ts";
import type { Hit } from "../syntax/source.ts";
import type { Mark } from "./tally.ts";
import { testRegions } from "./tests/rust.ts";
import type { Version } from "./versions.ts";

export type Sign = {
  /** Ends a sentence that starts with the matched code. */
  means: string;
  /** It must start in code, and may run on into a string. */
  pattern: RegExp | ((version: Version) => RegExp | undefined);
  unless?(version: Version, hit: Hit): boolean;
};

export type Signs = Record<Language, Sign[]>;

export function signsIn(version: Version, signs: Signs): Mark[] {
  if (version.role !== "source" || !version.language) return [];
  const marks = signs[version.language].flatMap(({ means, pattern, unless }) => {
    const sought = typeof pattern === "function" ? pattern(version) : pattern;
    const hits = sought ? version.inCode(sought) : [];
    return hits.filter((hit) => !unless?.(version, hit)).map(({ start }) => ({ version, start, key: means }));
  });
  if (marks.length === 0 || version.language !== "rust") return marks;
  const tests = testRegions(version);
  return marks.filter(({ start }) => !tests.around(start));
}

/** Writes a long pattern in pieces. It matches any of them. */
export const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), "gm");
