import { expect, test } from "vitest";
import { importsIn } from "../../src/checks/specs/lean/modules.ts";
import { adopt } from "../../src/core/adoption.ts";
import { compare } from "../../src/core/ratchet.ts";
import { UNSTATED, withApproved } from "../../src/core/statement.ts";
import { project } from "../support/project.ts";

const theorem = (status, statement, more = {}) => ({ id: "k > t", check: "k", status, statement, ...more });
const judged = (before, after) => ({
  cases: after,
  ...compare({ before, after, checks: ["k"], flaky: [], isHeir: () => true }),
});
const open = theorem("fail", "a", { role: "target" });

test("a proof of the pinned statement passes, and one of another is damage", () => {
  expect(judged([open], [theorem("pass", "a")])).toMatchObject({ standing: [{ status: "pass" }], broke: [] });
  expect(judged([open], [theorem("pass", "b")]).broke).toMatchObject([{ status: "fail", statement: "a" }]);
});

test.each([[[theorem("fail", UNSTATED)]], [[]]])("a statement stays pinned while it is away (%#)", (away) => {
  const { standing, broke } = judged([open], away);
  expect(broke).toEqual([]);
  expect(judged(standing, [theorem("pass", "b")]).broke).toHaveLength(1);
});

test.each([
  ["missing", theorem("fail", UNSTATED, { role: "target" })],
  ["hidden", { id: "k", check: "k", status: "fail", kind: "placeholder", role: "target" }],
])("an agent cannot state a theorem that was %s at the base", (_, base) => {
  expect(judged([base], [theorem("pass", "b")]).broke[0].message).toContain("No statement of it is pinned");
});

test("a lemma that the agent added may change", () => {
  expect(judged([theorem("pass", "a", { role: "added" })], [theorem("pass", "b")]).broke).toEqual([]);
});

test("an approval pins the new statement, also of a known failure, and drops a theorem that is gone", () => {
  const approved = (before, after) => {
    const view = judged(before, after);
    return adopt(before, { orphans: [] }, { pinned: view, own: view });
  };
  expect(approved([open], [theorem("pass", "b")]).standing).toEqual([theorem("pass", "b", { role: "target" })]);
  expect(approved([{ ...open, role: "known" }], [theorem("fail", "b")]).standing[0].statement).toBe("b");
  expect(approved([open], [])).toEqual({ standing: [], dropped: ["k > t"], eased: [] });
});

test("a merge takes an approved statement, unless the other side has changed it too", () => {
  const merged = (theirs) => withApproved([theorem("fail", theirs)], [open], [theorem("pass", "b")])[0].statement;
  expect([merged("a"), merged("c")]).toEqual(["b", "c"]);
});

test("imports are read past comments and modifiers, and only in the header", () => {
  const header =
    "\uFEFF/- import No /- nested -/ -/\r\nmodule -- import No\r\npublic import A.B import all «c d».E\r\n";
  expect(importsIn(`${header}/-- doc -/\ndef x := 1\nimport No`)).toEqual(["A.B", "«c d».E"]);
});

test("a file that is not there is an error of the contract, and a missing lean has a hint", async () => {
  const repo = project({ config: { checks: { kernel: { lean: "Plan.lean" } } } });
  expect(await repo.json("run")).toMatchObject({ reason: "contract", message: expect.stringContaining("Plan.lean") });
  const config = { env: { PATH: "/nowhere" }, sandbox: "off", checks: { kernel: { lean: "Plan.lean" } } };
  const bare = project({ files: { "Plan.lean": "" }, config });
  expect(await bare.json("run")).toMatchObject({ code: 2, hint: expect.stringContaining("Install Lean 4") });
});
