// Follows each test through a change: to another file, another name, or into a table.

import { type Paired, pair, wordsOf } from "../tally.ts";
import type { Version, Versions } from "../versions.ts";
import { bodyOf, type Test, testsIn } from "./inventory.ts";

export type Comparison = Paired<Test> & {
  /** The pairs whose text differs. */
  edited: [Test, Test][];
  /** Whether most of these words stand in test code that the change wrote. */
  isRewritten(words: string[], share: number): boolean;
};

/** The share of their words that a test and its renamed self have in common, at least. */
const ALIKE = 0.6;
const MOST_COMPARISONS = 250_000;

const known = new WeakMap<Versions, Comparison>();

export function compareTests(change: Versions): Comparison {
  const comparison = known.get(change) ?? compare(change);
  known.set(change, comparison);
  return comparison;
}

function compare(change: Versions): Comparison {
  const body = (test: Test): string => bodyOf(test).join(" ");
  const { pairs, lost, gained } = pairAlike(
    pair(
      change.before.flatMap(testsIn),
      change.after.flatMap(testsIn),
      (test) =>
        `${test.name}\n${test.suite}\n${test.version.path}\n${test.version.text.slice(test.body, Math.min(test.end, test.body + 2000))}`,
      (test) => `${test.name}\n${test.suite}\n${body(test)}`,
      (test) => `${test.name}\n${test.suite}\n${test.version.path}`,
      (test) => `${test.name}\n${body(test)}`,
      (test) => `${test.name}\n${test.suite}`,
      (test) => test.name,
      body,
    ),
  );
  let fresh: Set<string> | undefined;
  const isRewritten = (words: string[], share: number): boolean => {
    fresh ??= new Set([...freshWords(change), ...gained.flatMap(bodyOf)]);
    const distinct = [...new Set(words)];
    return fresh.size > 0 && distinct.filter((word) => fresh?.has(word)).length >= share * distinct.length;
  };
  const textOf = ({ version, start, end }: Test): string => version.text.slice(start, end);
  const edited = pairs.filter(([old, now]) => textOf(old) !== textOf(now));
  return { pairs, edited, lost, gained, isRewritten };
}

/** The share of their distinct words that two texts have in common. */
export const likeness = (words: string[], others: Set<string>): number =>
  (2 * words.filter((word) => others.has(word)).length) / (words.length + others.size);

function pairAlike(paired: Paired<Test>): Paired<Test> {
  const { pairs, lost, gained } = paired;
  if (lost.length === 0 || lost.length * gained.length > MOST_COMPARISONS) return paired;
  const free = new Map(gained.map((test) => [test, new Set(bodyOf(test))]));
  const unmatched = lost.filter((old) => {
    const words = [...new Set(bodyOf(old))];
    let best: { test?: Test; score: number } = { score: ALIKE };
    for (const [test, others] of free) {
      const score = likeness(words, others);
      if (score > best.score) best = { test, score };
    }
    if (!best.test) return true;
    pairs.push([old, best.test]);
    free.delete(best.test);
    return false;
  });
  return { pairs, lost: unmatched, gained: [...free.keys()] };
}

/** The words on the lines of test code and test data that the change added. */
function freshWords({ before, after }: Versions): string[] {
  const lines = (versions: Version[]): string[] =>
    versions
      .filter(({ role, language, text }) => role === "test" || (language === "rust" && text.includes("test]")))
      .flatMap(({ bare }) => bare.split("\n").map((line) => wordsOf(line).join(" ")));
  return pair(lines(before), lines(after), (line) => line).gained.flatMap(wordsOf);
}
