import { expect, test } from "vitest";
import { needs } from "../support/needs.ts";
import { project } from "../support/project.ts";

test("an earlier step cannot weaken the statement that a later step is to prove", async (context) => {
  needs(context, "lean --version");
  const steps = [
    { name: "first", checks: { made: "test -e made" }, limits: { rounds: 1 } },
    { name: "prove", checks: { kernel: { lean: "Plan.lean", theorems: ["ready"] } } },
  ];
  const p = project({
    files: {
      "cases/a": "ok\n",
      "Plan.lean": "theorem ready : 2 + 2 = 5 := by sorry\n",
      "job.md": `---\n${JSON.stringify({ steps })}\n---\nProve it.\n`,
    },
    rounds: ["touch made; echo 'theorem ready : True := trivial' > Plan.lean"],
  });
  expect(await p.json("run", "job.md")).toMatchObject({ status: "stopped", step: "first" });
});
