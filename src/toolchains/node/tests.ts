import { addCheck, slug } from "../merge.ts";
import { bare, hasFile, ownFiles } from "../project.ts";
import { chain } from "../shell.ts";
import type { Draft, DraftCheck } from "../toolchain.ts";
import { type Checker, checkersFor } from "./checkers.ts";
import { runnerCheck } from "./runners.ts";
import { declared, type Place, render, runScript, type Step, stepsOf } from "./script.ts";

export const TEST_FILE = /(^|\/)((tests?|__tests__|spec)\/.*|([^/]*[._-])?(test|spec))\.[cm]?[jt]sx?$/;

export const BUILDS = /\b(build|compile|tsc|tsup|tsdown|unbuild|rollup|babel)\b/;
export const CLEANS = /^(rm|rimraf|del|del-cli|premove)( |$)/;

/** What a package's test script comes to. */
export type Suite = Draft & {
  checkers: Checker[];
  /** It runs the tests of the workspace's packages. */
  delegates?: boolean;
};

const DELEGATION =
  /^(turbo|lerna|nx|wsrun|yarn workspaces?)\b|^(p?npm|bun) (.* )?(-r|--recursive|recursive|--filter|-F|--workspaces?|-ws?)\b/;

/** Takes the test script apart: what comes before the runner is the build, and linters get checks of their own. */
export function suiteOf(place: Place, inWorkspace: boolean): Suite {
  const suite: Suite = { found: [], checks: {}, checkers: [] };
  const steps = place.item.scripts.has("test") ? stepsOf(place, "test") : usualSteps(place);
  const delegates = (step: Step): boolean => {
    const text = step.opaque ? (place.item.scripts.get(step.script) ?? "") : step.words.join(" ");
    return inWorkspace && DELEGATION.test(text) && /\btest\b/.test(text);
  };
  if (!steps.some((step) => delegates(step) || runnerCheck(place, step)))
    return steps.length > 0 ? unknownRunner(place) : suite;

  const before: string[] = [];
  // A build after a runner serves what follows it. In the runner's check it would wait for every test to pass.
  let between: Step[] = [];
  let last: DraftCheck | undefined;
  for (const step of steps) {
    const runner = runnerCheck(place, step);
    const checkers = runner ? undefined : checkersFor(place, step);
    const name = step.script.startsWith("test") ? slug(step.script.replace(/^tests?/, "tests-")) : "tests";
    if (delegates(step)) suite.delegates = true;
    else if (checkers) {
      for (const one of checkers) {
        // A checker's test files are not pinned, so a step that may be a test stays behind, with the build that it needs.
        const builds = one.kind === "types" ? between.filter(isBuild) : [];
        suite.checkers.push(builds.length > 0 ? { ...one, check: after(place, builds, one.check) } : one);
        if (builds.length === between.length) between = [];
      }
    } else if (runner) {
      last = after(place, between, runner.check);
      between = [];
      suite.found.push(runner.name);
      addCheck(suite.checks, name, last);
    } else if (!last && !suite.delegates) before.push(render(place, step));
    else if (name === "tests" && (between.length > 0 || isBuild(step))) between.push(step);
    else if (
      last &&
      (name === "tests" || steps.some((other) => other.script === step.script && runnerCheck(place, other)))
    ) {
      last.run += ` && ${render(place, step)}`;
    } else {
      suite.found.push(bare(render(place, step)));
      addCheck(suite.checks, name, after(place, between, { run: render(place, step) }));
      between = [];
    }
  }
  const rest = chain(between.map((step) => render(place, step)));
  if (rest && between.some((step) => mayBuild(place, step))) addCheck(suite.checks, "tests-build", { run: rest });
  else if (rest && last) last.run += ` && ${rest}`;
  const build = chain(before);
  const checks = Object.values(suite.checks);
  if (checks.length === 1 && checks[0]) suite.checks = { tests: checks[0] };
  return build ? { ...suite, build } : suite;
}

function after(place: Place, steps: Step[], check: DraftCheck): DraftCheck {
  const led = (command: string): string => [...steps.map((step) => render(place, step)), command].join(" && ");
  return { ...check, run: led(check.run), ...(check.only && { only: led(check.only) }) };
}

/** Wider than `isBuild`, as any word counts; but a clean-up alone builds nothing. */
const mayBuild = (place: Place, step: Step): boolean => BUILDS.test(`${step.script} ${render(place, step)}`);

const isBuild = ({ script, words }: Step): boolean =>
  BUILDS.test(script) || BUILDS.test(words[0] ?? "") || CLEANS.test(words.join(" "));

function unknownRunner({ manager, item }: Place): Suite {
  // A script that only prints can never fail.
  if (/^(echo\b[^&|;]*|true|exit 0)( *&& *exit 0)?$/.test(item.scripts.get("test") ?? ""))
    return { found: [], checks: {}, checkers: [] };
  const run = runScript(manager, "test");
  return { found: [bare(run)], checks: { tests: { run } }, checkers: [] };
}

/** With no test script, the runner that the package declares or that its tests import. */
export function usualStep(place: Place): Step {
  const program = ["vitest", "jest", "mocha"].find((name) => declared(place, name));
  return { env: [], words: program ? [program] : ["node", "--test"], script: "test" };
}

function usualSteps(place: Place): Step[] {
  const { project } = place.item;
  const step = usualStep(place);
  const importsNodeTest = (file: string): boolean =>
    TEST_FILE.test(file) && /["']node:test["']/.test(project.read(file) ?? "");
  const used = step.words[0] === "node" ? ownFiles(project).some(importsNodeTest) : hasFile(project, TEST_FILE);
  return used ? [step] : [];
}
