import { expect, test } from "vitest";
import { AndonError } from "../../src/core/error.ts";
import { draft } from "./project.ts";

const GO = { "go.mod": "module shop\nrequire a v1\n", "a_test.go": "" };
const WEB = { scripts: { test: "jest" }, devDependencies: { jest: "30" } };

test("nothing recognised, no draft", () => {
  expect(draft({ "README.md": "", Makefile: "all:\n\ttrue\ntest := 1\n" })).toBeUndefined();
});

test("toolchains side by side get their own names and one setup", () => {
  const { setup, checks } = draft({ ...GO, "package.json": WEB });
  expect(Object.keys(checks)).toEqual(["tests-node", "tests-go"]);
  expect(setup).toBe("npm install --no-package-lock && go mod download");
});

test("a project in a subfolder is checked and set up there", () => {
  const { setup, checks } = draft({ ...GO, "my web/package.json": WEB });
  expect(checks["tests-my-web"].dir).toBe("my web");
  expect(setup).toContain("(cd 'my web' && npm install --no-package-lock)");
});

test("tooling, examples and fixtures are no projects", () => {
  const aside = {
    "package.json": { devDependencies: { prettier: "3" } },
    "examples/a/package.json": WEB,
    "test/a/package.json": "{",
  };
  expect(draft({ ...GO, ...aside })).toEqual(draft(GO));
});

test("`make test` is the fallback, also beside a folder of that name", () => {
  expect(draft({ Makefile: "test: all\n\t./run\n" })).toEqual({
    found: [expect.stringContaining("unknown runner")],
    checks: { tests: { run: "make test" } },
  });
  expect(draft({ Makefile: "test:\n\t./run\n", "test/a.c": "" }).checks.tests.run).toBe("make -B test");
  expect(draft({ ...GO, Makefile: "test:\n\t./run\n" })).toEqual(draft(GO));
});

test("a missing program is said, and is an error where nothing else is left", () => {
  const { found, checks } = draft({ ...GO, "package.json": WEB }, { lacks: ["go"] });
  expect(Object.keys(checks)).toEqual(["tests"]);
  expect(found.at(-1)).toContain("not checked: `go` is not on PATH");
  expect(() => draft(GO, { lacks: ["go"] })).toThrow(/needs `go`/);
});

test.each([
  ["package.json", "{"],
  ["package.json", "[]"],
  ["pyproject.toml", "[project"],
  ["Cargo.toml", "a ="],
  ["pom.xml", "<project>"],
  ["api/pyproject.toml", "="],
])("a malformed %s is named", (file, text) => {
  expect(() => draft({ [file]: text })).toThrow(AndonError);
  expect(() => draft({ [file]: text })).toThrow(`${file} is malformed`);
});

test("values of the wrong shape read as absent", () => {
  expect(draft({ "package.json": { scripts: { test: 1 }, workspaces: 2, dependencies: [] } }).untested).toBe(true);
  expect(draft({ "pyproject.toml": "project = 1\ntool = []\ndependency-groups = {dev = 3}" }).untested).toBe(true);
});
