import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { CASES } from "../support/project.ts";
import { branch, SCRIPTS } from "./support.ts";

const judged = (one, ...flags) => one.json("check", "--base", "main", ...flags);

describe.concurrent("check --base", () => {
  test("counts from the merge base, lists what is known, fixed and flaky, and leaves no trace", async () => {
    const flake = "if [ -e new ] && [ ! -e ~/once ]; then touch ~/once; exit 1; fi";
    const one = branch("echo ok > cases/a; touch new", {
      files: { "cases/a": "bad\n", "cases/old": "bad\n" },
      config: { checks: { tests: CASES, flake } },
    });
    const base = one.git("rev-parse", "main");
    one.sh("git stash -qu; git checkout -q main; echo ok > cases/old; git commit -qam Later");
    one.sh("git checkout -q topic; git stash pop -q");
    const verdict = await judged(one);
    expect(verdict).toMatchObject({ code: 0, status: "green", base, open: [], fired: [], flaky: ["flake"] });
    expect(verdict).toMatchObject({ known: ["tests > old"], fixed: ["tests > a"] });
    expect(verdict.survey.radius).toMatchObject({ files: 2, added: 1, removed: 1 });
    expect(one.git("status", "--short")).toBe(" M cases/a\n?? new");
    expect(fs.existsSync(one.path(".git/andon/ledger.db"))).toBe(false);
  });

  test("a regression, a red new test and a final check are red, by the base's contract", async () => {
    const one = branch("echo bad > cases/a; echo bad > cases/new; touch slow; echo '[' > andon.yaml", {
      config: { checks: { tests: CASES, slow: { run: "test ! -e slow", when: "final" } } },
    });
    const verdict = await judged(one, "--approve-harness", { cwd: "cases" });
    expect(verdict).toMatchObject({ code: 1, known: ["tests > old"], firings: [{ gate: "contract", approved: true }] });
    expect(verdict.open.toSorted()).toEqual(["slow", "tests > a", "tests > new"]);
  });

  test("changed tests are red until a person approves them", async () => {
    const one = branch("echo 2 > value; echo 'grep 2 value' > test/value; rm test/gone", {
      files: { value: "1\n", "test/value": "grep 1 value\n", "test/gone": "true\n" },
      config: { checks: { tests: SCRIPTS } },
    });
    const { code, stdout } = await one.andon("check", "--base", "main");
    expect(code).toBe(1);
    expect(stdout).toMatch(/red +tests > value.*gate +own-harness.*check --base main --approve-harness/s);
    expect(stdout).not.toContain("ANDON_ASK");
    const approved = await judged(one, "--approve-harness");
    expect(approved).toMatchObject({ code: 0, open: [], dropped: ["tests > gone"], approvable: false });
  });

  test("a check that cannot run is an error, not a known failure", async () => {
    const one = branch("touch new", { config: { checks: { tests: "no-such-program" } } });
    expect(await judged(one)).toMatchObject({
      code: 2,
      reason: "setup",
      message: expect.stringContaining("no-such-program"),
    });
  });

  test("says what is wrong with the ref or the flags", async () => {
    const one = branch(`git rm -q andon.yaml; git commit -qm None
      git checkout -qb typo; printf 'checks: {a: b}\\nsetpu: x\\n' > andon.yaml; git add .; git commit -qm Typo
      git clone -q --depth 1 --no-single-branch "file://$PWD" ../shallow`);
    const error = async (...args) => {
      const { code, message, hint } = await one.json("check", ...args);
      return `${code} ${message} ${hint}`;
    };
    expect(await error("--base", "typo")).toMatch(/^2 typo:andon.yaml:2: setpu/);
    expect(await error("--base", "topic")).toMatch(/^2 topic has no andon.yaml/);
    expect(await error("--base", "main", { cwd: "../shallow" })).toMatch(/^2 .*"main".*Try --base origin\/main/);
    expect(await error("--base", "origin/main", { cwd: "../shallow" })).toMatch(/^2 .*shallow.*--unshallow/);
    expect(await error("--mutate")).toMatch(/^2 --mutate needs --base/);
  });
});
