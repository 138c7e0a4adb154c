import type { Gate } from "../gate.ts";
import { newMarks } from "../tally.ts";
import { focusesIn } from "../tests/javascript.ts";
import type { Version } from "../versions.ts";

const FOCUS = {
  python: /\bpytest\.mark\.(?:only|focus)\b/g,
  go: /(?<!func )\bF(?:It|Describe|DescribeTable|Context|When|Entry|Specify)\(\s*["`]/g,
};

function placesIn(version: Version): number[] {
  const { role, language } = version;
  if (role !== "test") return [];
  if (language === "javascript") return focusesIn(version);
  return language === "python" || language === "go" ? version.inCode(FOCUS[language]).map(({ start }) => start) : [];
}

export const testFocused: Gate = {
  name: "test-focused",
  tier: "block",
  guardsHarness: true,
  incident: { what: "With one test focused, a runner leaves out the others and exits 0." },
  instead: "Take the focus off. To run one test, name it on the command line.",
  firesOn: "A new `.only`, `{only: true}`, `fit` or `fdescribe`; `pytest.mark.only`; Ginkgo's `FIt` and its kin.",
  letsThrough: "A function of yours with such a name. The runners of Rust and Java have no focus.",
  languages: ["javascript", "python", "go"],
  examples: () => import("./test-focused.examples.ts"),
  match: (change) =>
    newMarks(change, (version) =>
      placesIn(version).map((start) => ({ version, start, key: "keeps the other tests from running" })),
    ),
};
