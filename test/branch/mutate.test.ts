import { describe, expect, test } from "vitest";
import { branch, SCRIPTS } from "./support.ts";

const mutated = (one, ...flags) => one.json("check", "--base", "main", "--mutate", ...flags);
const told = ({ mutation }) => mutation.hunks.map(({ file, line, noticedBy }) => `${file}:${line} ${noticedBy}`);

describe.concurrent("check --mutate", () => {
  test("tells who notices each hunk, and takes no flake for a notice", async () => {
    const source = (value, remark) =>
      `${["tested", "built", "linted", "flaky"].map((name) => `${name}(${value});\nkeep();\n`).join("")}// ${remark}\n`;
    const one = branch("echo words > README.md", {
      files: {
        "a.js": source(1, "old"),
        "test/fixed": "grep 'tested(2' a.js\n",
        "test/flake": "grep 'flaky(2' a.js || ! grep 'tested(2' a.js || [ -e ~/once ] || ! touch ~/once\n",
      },
      config: {
        build: "! grep 'built(1' a.js || grep 'tested(1' a.js",
        checks: { lint: { run: "grep 'linted(2' a.js", pin: "config" }, tests: { ...SCRIPTS, only: SCRIPTS.run } },
      },
    });
    one.write({ "a.js": source(2, "new") });
    const verdict = await mutated(one);
    expect(verdict.status).toBe("green");
    expect(told(verdict)).toEqual(["a.js:1 test", "a.js:3 build", "a.js:5 linter", "a.js:7 nothing"]);
    expect(verdict.notProved).toContain("no case notices a revert of a.js:7");
    expect(one.read("~/once")).toBe("");
    // The base twice and the branch; then the fixed case alone: on the branch, twice without its hunk, and
    // once before each whole run for a hunk that it does not notice.
    expect(one.read("~/ran")).toMatch(/^(whole\n){3}(only\n){4}whole\nonly\nwhole\nwhole\n$/);
  });

  test("hunks that break the build alone are tried together", async () => {
    const one = branch("printf '2\\nkeep\\n2\\n' > pair", {
      files: { pair: "1\nkeep\n1\n", "test/pair": "grep 2 pair\n" },
      config: { build: '[ "$(head -n 1 pair)" = "$(tail -n 1 pair)" ]', checks: { tests: SCRIPTS } },
    });
    const tied = { noticedBy: "build", together: true };
    expect((await mutated(one)).mutation.hunks).toMatchObject([tied, tied]);
  });

  test("one reading proves many hunks unnoticed, and the limit is said", async () => {
    const one = branch("sed -i.bak s/1/2/ a.py b.py; rm *.bak", {
      files: { "a.py": "a = 1\nkeep()\nb = 1\n", "b.py": "c = 1\nkeep()\nd = 1\n", "cases/a": "ok\n" },
    });
    const verdict = await mutated(one, "--max-hunks", "3");
    expect(told(verdict)).toEqual(["a.py:1 nothing", "a.py:3 nothing", "b.py:1 nothing"]);
    expect(verdict.mutation).toMatchObject({ readings: 1, untried: 1 });
    expect(verdict.notProved.at(-1)).toMatch(/^1 hunk not reverted: the limit is 3/);
  });

  test("layout is no hunk, but an indent in Python and a space in a string are", async () => {
    const one = branch("true", {
      files: {
        "a.js": 'f(a,b);\nkeep();\ng("a b");\nkeep();\nh();\n',
        "b.py": 'def f():\n    """Old."""\n    if a:\n        b()\n    c()\n',
        "cases/a": "ok\n",
      },
    });
    one.write({
      "a.js": 'f(\n  a, /* why */ b\n);\nkeep();\ng("a  b");\nkeep();\ntry {\nh();\n} catch {}\n',
      "b.py": 'def f():\n    """New."""\n    if a:\n        b()\n        c()\n',
    });
    const { mutation } = await mutated(one);
    const places = mutation.hunks.map(({ file, line, endLine }) => `${file}:${line}-${endLine}`);
    expect(places).toEqual(["a.js:5-5", "a.js:7-9", "b.py:5-5"]);
  });
});
