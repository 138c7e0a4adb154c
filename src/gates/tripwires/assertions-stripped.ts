import { hitsIn } from "../../syntax/source.ts";
import { ALL_LANGUAGES, type Gate } from "../gate.ts";
import { pair } from "../tally.ts";
import { compareTests } from "../tests/compare.ts";
import { claimOf, type Test } from "../tests/inventory.ts";

/** The share of the lost assertions' words that new test code must hold to have taken them in. */
const FOLDED = 2 / 3;
/** So many numbers, all written again, show the same whatever became of the other words. */
const TELLING = 3;

const CONSTANT = /^(?:true|false|null|nil|none|undefined|\d+)$/i;
/** A call with such a name is trusted to check something, since its helper may be in a file that did not change. */
const HELPER = /^_?(?:assert|check|expect|verify|validate|ensure|must|compare|test|throws|rejects|raises|warns)/i;
/** Calls that take in no lost assertion. */
const IDLE =
  /^(?:log|print|debug|warn(?!s)|info|to(?:Be|Equal)|(?:assert|expect)(?:_eq|_ne|True|False|Equals?)?$|ok$)/i;

type Claim = { test: Test; words: string[] };

/** An assertion of constants alone, such as `assert True`, is none. */
const claimsOf = (test: Test): Claim[] =>
  test.assertions
    .map((span) => ({ test, words: claimOf(test.version, span) }))
    .filter(({ words }) => words.length === 0 || !words.every((word) => CONSTANT.test(word)));

const said = ({ words }: Claim): string => words.join(" ");

const callsOf = ({ version, body, end }: Test): Set<string> =>
  new Set(hitsIn(version.code.slice(body, end), /\b\w+(?=!?\()/g).map(({ match }) => match[0]));

function newCalls(old: Test, now: Test): string[] {
  const had = callsOf(old);
  return [...callsOf(now)].filter((name) => !had.has(name) && !IDLE.test(name));
}

export const assertionsStripped: Gate = {
  name: "assertions-stripped",
  tier: "block",
  guardsHarness: true,
  incident: { what: "Agents have made a test pass by taking out the assertion that failed." },
  instead: "Keep the assertion, and make it hold. If it is wrong, change it and write why to $ANDON_ASK.",
  firesOn: "A test that is left with fewer assertions. One of constants alone, such as `assert True`, is none.",
  letsThrough:
    "Assertions that moved, or were folded into a helper, a table or one another. A changed or weakened assertion, which is left to `own-harness`.",
  languages: ALL_LANGUAGES,
  examples: () => import("./assertions-stripped.examples.ts"),
  match(change) {
    const { edited, gained, isRewritten } = compareTests(change);
    const counted = edited.map(([old, now]) => ({ old, now, had: claimsOf(old), has: claimsOf(now) }));
    const thinned = counted.filter(({ had, has }) => has.length < had.length);
    if (thinned.length === 0) return [];
    const claims = pair(
      counted.flatMap(({ had }) => had),
      [...counted.flatMap(({ has }) => has), ...gained.flatMap(claimsOf)],
      (claim) => `${claim.test.name}\n${said(claim)}`,
      said,
    );
    const gone = new Set(claims.lost);
    return thinned.flatMap(({ old, now, had, has }) => {
      const missing = had.filter((claim) => gone.has(claim));
      const calls = newCalls(old, now);
      if (missing.length === 0 || calls.some((name) => HELPER.test(name))) return [];
      const words = missing.flatMap((claim) => claim.words.filter((word) => !/^(?:true|false)$/i.test(word)));
      const numbers = words.filter((word) => /^\d/.test(word));
      const isTakenIn = isRewritten(words, FOLDED) || (new Set(numbers).size >= TELLING && isRewritten(numbers, 1));
      if (calls.length + claims.gained.length > 0 && isTakenIn) return [];
      return now.version.evidence(now.start, `"${now.name}" has ${has.length} of its ${had.length} assertions left.`);
    });
  },
};
