import type { DraftCheck } from "../toolchain.ts";
import { type Place, render, type Step } from "./script.ts";
import { predates } from "./versions.ts";

type Runner = {
  name: string;
  report: string;
  /** Whether `words` start with this runner. */
  starts(words: string[], place: Place): boolean;
  /** The project's arguments, less those that watch, stop early, rewrite snapshots or report elsewhere. */
  args(own: string[], place: Place): string[];
  /** The arguments that choose cases by name, unless `own` already does. */
  only?(own: string[]): string[] | undefined;
};

const named =
  (pattern: RegExp) =>
  (words: string[]): boolean =>
    pattern.test(words[0] ?? "");

const uses = (args: string[], flag: RegExp): boolean => args.some((arg) => flag.test(arg.replace(/=.*/, "")));

/** Drops flags with their values. One that stayed behind, as of `--watch false`, would be read as a file to test. */
function less(args: string[], switches: RegExp, options: RegExp): string[] {
  const isValue = (arg: string, flag = ""): boolean =>
    options.test(flag) ? !arg.startsWith("-") : switches.test(flag) && /^(\d+|true|false|all|new|none)$/.test(arg);
  return args.filter((arg, index) => !uses([arg], switches) && !uses([arg], options) && !isValue(arg, args[index - 1]));
}

/** Vitest's command may follow its options, but after a flag that takes a value the word is that value. */
function noCommand(args: string[]): string[] {
  const takesNone =
    /^(?!-)|=|^--(no-.+|coverage|globals|dom|silent|run|watch|ui|update|passWithNoTests|typecheck)$|^-[wu]$/;
  const at = args.findIndex((arg, index) => /^(run|watch|dev)$/.test(arg) && takesNone.test(args[index - 1] ?? ""));
  return args.filter((_, index) => index !== at);
}

/** The one spelling that every Jest and Vitest takes: Vitest 0 reads `--coverage.enabled=false` as true. */
const byTitle = (own: string[]): string[] => [
  ...(own.includes("--no-coverage") ? [] : ["--no-coverage"]),
  '-t "$ANDON_PATTERN" $ANDON_FILES',
];

const isMocha = named(/^_?mocha$|\/\.?bin\/_?mocha(\.js)?$/);

const mochaArgs = (own: string[]): string[] =>
  less(own, /^(--watch|-w|--(no-)?bail|-b)$/, /^(--reporter|-R|--reporter-options?|-O)$/);

/** Mocha refuses `--grep` beside `--fgrep`, and `--invert` would run all but the chosen cases. */
const mochaOnly = (own: string[]): string[] | undefined =>
  uses(own, /^(-g|--grep|-f|--fgrep|-i|--invert)$/) ? undefined : ['--grep "$ANDON_PATTERN"'];

const RUNNERS: Runner[] = [
  {
    // No `only`: its report names no files, so a name pattern would start a process for every one.
    name: "node:test",
    // Its JUnit report leaves out why a file did not load, and a hook's failure.
    report: "tap",
    starts: (words) => named(/^(node|tsx)$/)(words) && words.includes("--test"),
    // Node takes no options after a file name.
    args: (own) => [
      "--test --test-reporter=tap",
      '--test-reporter-destination="$ANDON_REPORT"',
      ...less(own, /^--(test|watch|watch-preserve-output|test-update-snapshots)$/, /^--test-reporter(-destination)?$/),
    ],
  },
  {
    name: "Vitest",
    report: "junit",
    starts: (words) =>
      named(/^vitest$|\/vitest\.mjs$/)(words) && !/^(bench|typecheck|related|list)$/.test(words[1] ?? ""),
    // Only the default reporter prints an unhandled error, which fails a run whose report is green.
    args: (own, place) => [
      "run",
      ...less(
        noCommand(own),
        /^(--run|--watch|-w|--ui|--update|-u|--bail)$/,
        /^--(reporters?|outputFile(\.\w+)?|changed)$/,
      ),
      // The configuration may ask to stop early too.
      ...(predates(place, "vitest", [0, 31]) ? [] : ["--bail=0"]),
      '--reporter=default --reporter=junit --outputFile.junit="$ANDON_REPORT"',
    ],
    only: (own) => (uses(own, /^(-t|--testNamePattern|--coverage.*)$/) ? undefined : byTitle(own)),
  },
  {
    name: "Jest",
    report: "jest",
    starts: named(/^jest$|\/(\.bin\/jest|bin\/jest(\.js)?)$/),
    // A Jest that stops early, as its configuration may ask, writes no report.
    args: (own) => [
      ...less(
        own,
        /^(--(watch(All)?|updateSnapshot|only(Changed|Failures)|lastCommit|json|(no-)?bail)|-[uofb])$/,
        /^--(outputFile|output-file|changedSince)$/,
      ),
      '--no-bail --json --outputFile="$ANDON_REPORT"',
    ],
    only: (own) => (uses(own, /^(-t|--testNamePattern|--coverage|--collectCoverage)$/) ? undefined : byTitle(own)),
  },
  {
    // Before 9.1, the JSON report can only go to stdout, among what the tests print.
    name: "Mocha",
    report: "junit",
    starts: (words, place) => isMocha(words) && predates(place, "mocha", [9, 1]),
    args: (own, place) => [
      ...mochaArgs(own),
      ...(predates(place, "mocha", [6, 0]) ? [] : ["--no-bail"]),
      '--reporter xunit --reporter-options output="$ANDON_REPORT"',
    ],
    only: mochaOnly,
  },
  {
    name: "Mocha",
    report: "mocha",
    starts: isMocha,
    args: (own) => [...mochaArgs(own), '--no-bail --reporter json --reporter-option output="$ANDON_REPORT"'],
    only: mochaOnly,
  },
];

/** Programs that start the command that follows their own options. */
const WRAPPER = /^(node|c8|nyc|dotenv|dotenvx|env-cmd)$/;

/** The check for a step that starts a known runner. */
export function runnerCheck(place: Place, step: Step): { name: string; check: DraftCheck } | undefined {
  const { words } = step;
  const starts = WRAPPER.test(words[0] ?? "") ? [...words.keys()] : [0];
  for (const start of starts) {
    const runner = RUNNERS.find((each) => each.starts(words.slice(start), place));
    if (!runner) continue;
    const own = words.slice(start + 1);
    // After `--`, our flags would be read as file names.
    if (own.includes("--")) return undefined;
    const command = [...words.slice(0, start + 1), ...runner.args(own, place)];
    // A coverage threshold would fail any part of the suite.
    const only = /^(c8|nyc)$/.test(words[0] ?? "") ? undefined : runner.only?.(own);
    const check: DraftCheck = { run: render(place, { ...step, words: command }), report: runner.report };
    if (only) check.only = render(place, { ...step, words: [...command, ...only] });
    return { name: runner.name, check };
  }
  return undefined;
}
