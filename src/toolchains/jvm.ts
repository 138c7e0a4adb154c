import { SaxesParser } from "saxes";
import { hasFile, lacking, manifest } from "./project.ts";
import type { Draft, Project, Toolchain } from "./toolchain.ts";

const GRADLE_FILES = ["settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts"];

/** Neither tool gets a setup: their output folders then go before each reading, and stale classes and reports too. */
export const jvm: Toolchain = {
  name: "jvm",
  manifests: ["pom.xml", ...GRADLE_FILES],
  detect(project) {
    // Two builds of one project run the same tests, so one is enough.
    const drafts = [maven(project), gradle(project)].filter((draft) => draft !== undefined);
    const draft = drafts.find(({ lacks }) => !lacks) ?? drafts[0];
    const tested = hasFile(project, /(^|\/)(tests?|src\/\w+Test)\/|(Tests?|Spec)\.(java|kt|groovy|scala)$/);
    return draft && !tested ? { ...draft, untested: true } : draft;
  },
};

/** Through sh, because a wrapper committed on Windows is not executable. */
const launcher = (project: Project, wrapper: string, program: string): string | false =>
  project.files.includes(wrapper) ? `sh ${wrapper}` : project.has(program) && program;

function maven(project: Project): Draft | undefined {
  const pom = manifest(project, "pom.xml", elementsOf) as Record<string, true> | undefined;
  if (!pom) return undefined;
  const program = launcher(project, "mvnw", "mvn");
  if (!program) return lacking("mvn", "Maven");
  const test = `${program} --batch-mode --quiet test`;
  const run = pom.modules ? throughFailures(test) : test;
  return {
    found: [pom.modules ? "Maven modules" : "Maven", "Surefire"],
    checks: { tests: { run, report: "junit", from: "**/target/surefire-reports/TEST-*.xml" } },
  };
}

/**
 * A module whose tests fail would hide the tests of every module that depends on it. Told to ignore failures, Surefire
 * 2 also ignores a test process that dies before it reports, and only its log says so.
 */
const throughFailures = (test: string): string =>
  `{ ${test} --fail-at-end -Dmaven.test.failure.ignore=true || echo Maven failed; } | ` +
  "awk '{print} /Maven failed$|SurefireBooterForkException|error in the fork/ {red=1} END {exit red}'";

function elementsOf(xml: string): Record<string, true> {
  const names: Record<string, true> = {};
  const parser = new SaxesParser();
  parser.on("opentag", ({ name }) => {
    names[name] = true;
  });
  // Maven knows HTML's entities, which XML does not.
  parser.write(xml.replace(/&\w+;/g, "").trimStart()).close();
  return names;
}

function gradle(project: Project): Draft | undefined {
  if (!GRADLE_FILES.some((file) => project.files.includes(file))) return undefined;
  const program = launcher(project, "gradlew", "gradle");
  if (!program) return lacking("gradle", "Gradle");
  // The build cache would replay test results, and a daemon would outlive the reading and its sandbox.
  const run = `${program} test --continue --no-build-cache --no-daemon --console=plain`;
  return {
    found: ["Gradle"],
    checks: { tests: { run, report: "junit", from: "**/build/test-results/**/TEST-*.xml" } },
  };
}
