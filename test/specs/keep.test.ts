import { expect, test } from "vitest";
import { withChecks } from "../../src/contract/keep.ts";
import { project } from "../support/project.ts";

const own = [{ name: "new", typed: "run: 'b, c'\ntimeout: 90s\n" }];

test.each([
  [
    "checks:\n  a: x   # why\n\n# Money\nlimits: {cost: 1}\n",
    "checks:\n  a: x   # why\n  new:\n    run: 'b, c'\n    timeout: 90s\n\n# Money\nlimits: {cost: 1}\n",
  ],
  [
    "\ufeffChecks:\r\n    a:\r\n        run: |\r\n            x\r\n",
    "\ufeffChecks:\r\n    a:\r\n        run: |\r\n            x\r\n    new:\r\n        run: 'b, c'\r\n        timeout: 90s\r\n",
  ],
  ["checks: {a: x,} # all", "checks: {a: x, new: {run: 'b, c', timeout: 90s},} # all"],
  ["checks:\r  a: x\r", "checks:\r  a: x\r  new:\r    run: 'b, c'\r    timeout: 90s\r"],
  ["setup: x", "setup: x\nchecks:\n  new:\n    run: 'b, c'\n    timeout: 90s"],
])("a check is added to %j, once", (before, after) => {
  expect(withChecks(before, "andon.yaml", own)).toEqual({ text: after, added: ["new"], clashes: [] });
  expect(withChecks(after, "andon.yaml", own)).toEqual({ text: after, added: [], clashes: [] });
});

test("accept offers a run's own checks, refuses a clash, and keeps them afterwards", async () => {
  const task = `---
checks: {made: &made {run: test -f a, timeout: 90s}}
steps:
  - {name: one, goal: Make it., checks: {again: *made}, outputs: [a]}
---
`;
  const one = project({ files: { "~/task.md": task }, config: { checks: { old: "true" } }, rounds: ["echo 1 > a"] });
  const config = one.read("andon.yaml");
  expect(await one.json("run", one.path("~/task.md"))).toMatchObject({ status: "done" });

  one.write({ "andon.yaml": config.replace("old:", "made:") });
  expect(await one.json("accept", "--keep-checks")).toMatchObject({ code: 1, reason: "clash", checks: ["made"] });
  expect(one.read("a")).toBeUndefined();

  one.write({ "andon.yaml": config });
  expect((await one.andon("accept")).stdout).toMatch(/--keep-checks +keep made, again in andon.yaml/);
  expect(one.read("andon.yaml")).toBe(config);

  one.sh("rm a");
  expect(await one.json("accept", "--keep-checks")).toMatchObject({
    code: 0,
    reason: "earlier",
    kept: ["made", "again"],
  });
  expect(one.read("andon.yaml")).toContain("  again: {run: test -f a, timeout: 90s}\n");
  expect(await one.json("check")).toMatchObject({ open: ["made", "again"] });
});
