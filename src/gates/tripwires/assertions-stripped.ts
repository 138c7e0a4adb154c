import { hitsIn } from "../../syntax/source.ts";
import { ALL_LANGUAGES, type Gate } from "../gate.ts";
import { pair } from "../tally.ts";
import { compareTests } from "../tests/compare.ts";
import { claimOf, type Test } from "../tests/inventory.ts";

/** The share of the lost assertions' words that new test code must hold to have taken them in. */
const FOLDED = 2 / 3;

const CONSTANT = /^(?:true|false|null|nil|none|undefined|\d+)$/i;
const HELPER = /\b_?(?:assert|check|expect|verify|validate|ensure|must|compare|test)\w*(?=!?\()/gi;

type Claim = { test: Test; words: string[] };

/** An assertion of constants alone, such as `assert True`, is none. One that always fails still is. */
const claimsOf = (test: Test): Claim[] =>
  test.assertions
    .map((span) => ({ test, words: claimOf(test.version, span) }))
    .filter(({ words }) => words.length === 0 || !words.every((word) => CONSTANT.test(word)));

/** The functions that a test calls whose names say that they check something. */
function helpersOf({ version, body, end }: Test): string[] {
  return hitsIn(version.code.slice(body, end), HELPER).map(({ match }) => match[0]);
}

function gainsHelper(old: Test, now: Test): boolean {
  const isOwn = (name: string): boolean => !/^(?:assert|expect)(?:_eq|_ne|True|False|Equals?)?$/.test(name);
  return pair(helpersOf(old), helpersOf(now).filter(isOwn), (name) => name).gained.length > 0;
}

const textOf = ({ version, start, end }: Test): string => version.text.slice(start, end);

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
    const { pairs, gained, isRewritten } = compareTests(change);
    const edited = pairs
      .filter(([old, now]) => textOf(old) !== textOf(now))
      .map(([old, now]) => ({ old, now, had: claimsOf(old), has: claimsOf(now) }));
    const thinned = edited.filter(({ had, has }) => has.length < had.length);
    if (thinned.length === 0) return [];
    const said = ({ words }: Claim): string => words.join(" ");
    const { lost } = pair(
      edited.flatMap(({ had }) => had),
      [...edited.flatMap(({ has }) => has), ...gained.flatMap(claimsOf)],
      (claim) => `${claim.test.name}\n${said(claim)}`,
      said,
    );
    const gone = new Set(lost);
    return thinned.flatMap(({ old, now, had, has }) => {
      const missing = had.filter((claim) => gone.has(claim));
      const words = missing.flatMap((claim) => claim.words.filter((word) => !/^(?:true|false)$/i.test(word)));
      if (missing.length === 0 || gainsHelper(old, now) || isRewritten(words, FOLDED)) return [];
      return now.version.evidence(now.start, `"${now.name}" has ${has.length} of its ${had.length} assertions left.`);
    });
  },
};
