import { posix } from "node:path";
import { folderPart, merge } from "./merge.ts";
import { automation, foldersWith, hasFile, lacking, ownFiles, within } from "./project.ts";
import { line } from "./shell.ts";
import type { Draft, DraftCheck, Project, Toolchain } from "./toolchain.ts";

/** `-run` matches level by level, so a subtest is reached through its top test. */
const CHOSEN = `-run "^($(printf '%s\\n' "$@" | cut -d/ -f1 | paste -sd'|' -))\\$"`;

export const go: Toolchain = {
  name: "go",
  manifests: ["go.mod", "go.work"],
  detect(project) {
    if (!go.manifests.some((file) => project.files.includes(file))) return undefined;
    if (!project.has("go")) return lacking("go", "Go module");
    // `./...` stops at a nested module, so each gets its own check.
    const modules = foldersWith(project, ["go.mod"]);
    const owner = (file: string): string => modules.findLast((dir) => file.startsWith(`${dir}/`)) ?? ".";
    const tested = new Set(
      ownFiles(project)
        .filter((file) => file.endsWith("_test.go"))
        .map(owner),
    );
    const chosen = modules.filter((dir) => tested.size === 0 || tested.has(dir));
    const draft = merge(chosen.map((dir) => folderPart(moduleDraft(project, dir), dir)));
    return tested.size > 0 ? draft : { ...draft, untested: true };
  },
};

function moduleDraft(project: Project, dir: string): Draft {
  const module = within(project, dir);
  const program = outsideWorkspace(project, dir) ? "GOWORK=off go" : "go";
  // -count=1 turns the test cache off: a repeated reading must really run.
  const test = line(program, "test -json -count=1", hasFullPath(project) && "-fullpath", ...ownFlags(project));
  const checks: Record<string, DraftCheck> = {
    tests: { run: `${test} ./...`, report: "go", only: `${test} ${CHOSEN} ./...` },
  };
  const found = ["Go module", "go test"];
  if (hasFile(project, /^\.golangci\.\w+$/) && project.has("golangci-lint")) {
    found.push("golangci-lint");
    checks.lint = { run: "golangci-lint run --fix=false", pin: "config" };
  } else if (automation(project).some((text) => /\bgo[ -]vet\b/.test(text))) {
    found.push("go vet");
    checks.lint = { run: `${program} vet ./...`, pin: "config" };
  }
  const downloads = /^require\b/m.test(module.read("go.mod") ?? "") && !module.files.includes("vendor/modules.txt");
  return { found, ...(downloads && { setup: `${program} mod download` }), checks };
}

/** Without `-fullpath`, which came with Go 1.21, a failure names its file and not the folder. */
const hasFullPath = (project: Project): boolean => Number(/\bgo1\.(\d+)/.exec(project.ask("go", "version"))?.[1]) >= 21;

/** Go refuses to work in a module that the go.work above it leaves out. */
function outsideWorkspace(project: Project, dir: string): boolean {
  if (!project.files.includes("go.work")) return false;
  const words = (project.read("go.work") ?? "").replace(/\/\/.*/g, "").match(/[^\s()"]+/g) ?? [];
  return !words.some((word) => posix.join(word, ".") === dir);
}

/** The flags of `make test` that decide what is tested. */
function ownFlags(project: Project): string[] {
  const recipe = /^test *:.*\n((?:\t.*\n?)*)/m.exec(project.read("Makefile") ?? "")?.[1] ?? "";
  const command = /\b(?:go|GO\)) test\b.*/.exec(recipe)?.[0] ?? "";
  return command.match(/(?<= )-(race|short|(tags|timeout)[= ]([\w,.]+|"[\w, ]+"|'[\w, ]+'))(?= |$)/g) ?? [];
}
