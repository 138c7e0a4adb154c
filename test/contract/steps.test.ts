import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loadContract } from "../../src/contract/load.ts";

/** The first step is on line 3. */
function load(...steps) {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), "andon-contract-"));
  onTestFinished(() => fs.rmSync(dir, { recursive: true }));
  fs.writeFileSync(path.join(dir, "andon.yaml"), "checks:\n  tests: npm test\n");
  fs.writeFileSync(path.join(dir, "job.md"), `---\nsteps:\n${steps.map((step) => `  - {${step}}\n`).join("")}---\nGo.`);
  return loadContract(dir, dir, { task: "job.md" });
}

test.for([
  ["a cycle", ["name: a, goal: x, needs: [b]", "name: b, goal: x"], /job\.md:3.*a needs b needs a/],
  ["a step that needs itself", ["name: a, goal: x", "name: b, goal: x, needs: b"], /job\.md:4.*b needs b/],
  ["an unknown need", ["name: a, goal: x", "name: b, goal: x, needs: [c]"], /job\.md:4.*"c", which is no step/],
  ["a repeated name", ["name: My step, goal: x", "name: my-step, goal: x"], /job\.md:4.*repeats the name "My step"/],
  [
    "a name too long for a file",
    [`name: ${"漢".repeat(50)}, steps: [{name: ${"漢".repeat(50)}, goal: x}]`],
    /job\.md:3.*name is too long/,
  ],
  ["an empty step", ["name: a, goal: x", "name: b"], /job\.md:4.*is empty/],
  ["no name", ["goal: x"], /job\.md:3.*name is missing/],
  ["an unknown key", ["name: a, goal: x", "name: b, goal: x, need: a"], /job\.md:4.*need is not a known key/],
  ["an unknown key in an inner step", ["name: a, steps: [{name: b, gaol: x}]"], /job\.md:3.*gaol is not a known key/],
  ["an output outside the repository", ["name: a, goal: x, outputs: [../notes.md]"], /job\.md:3.*outputs/],
  ["an output with no file", ["name: a, goal: x, outputs: [{schema: s.json}]"], /job\.md:3.*outputs/],
  ["an output that is a pattern", ["name: a, goal: x, outputs: [docs/*.md]"], /job\.md:3.*outputs.*one file/],
  ["an output that is a folder", ["name: a, goal: x, outputs: [docs/]"], /job\.md:3.*outputs.*one file/],
  ["a schema that is not there", ["name: a, goal: x, outputs: [{file: a.json, schema: s.json}]"], /job\.md:3.*s\.json/],
])("%s is refused with its line", ([, steps, message]) => {
  expect(() => load(...steps)).toThrow(message);
});

test("a step needs the one before it, and names match whatever their case", () => {
  const { steps } = load("name: Db, goal: x", "name: api, goal: x", "name: ui, goal: x, needs: DB");
  expect(steps.map(({ needs }) => needs)).toEqual([[], ["Db"], ["Db"]]);
});

test("a step may be named by a number", () => {
  expect(load("name: 1, goal: x", "name: 2, goal: x, needs: [1]").steps[1]).toMatchObject({ name: "2", needs: ["1"] });
});
