import { describe, expect, test } from "vitest";
import { fix } from "../support/project.ts";
import { job, red, statuses, step, turnsOf } from "./job.ts";

describe.concurrent("steps", () => {
  test("outputs are checked, lie within every scope, and reach the steps that need them", async () => {
    const outputs = ["docs/notes.md", { file: "docs/api.json", schema: "api.schema.json" }];
    const steps = [{ name: "study", goal: "Look around.", outputs }, step("tax", { needs: ["study"] })];
    const turns = {
      "study.1": `mkdir docs; echo 'Round half up.' > docs/notes.md; echo '{}' > docs/api.json`,
      "study.2": `echo '{"rate": 19}' > docs/api.json`,
      "tax.1": fix("tax"),
    };
    const files = { ...red("tax"), "api.schema.json": '{"type": "object", "required": ["rate"]}' };
    const one = job({ scope: ["cases/**"], steps }, turns, { files });
    expect(await one.json("run", "job.md")).toMatchObject({ reason: "verified", rounds: 3, fired: [] });
    expect(one.prompt("study.2")).toContain("rate");
    expect(one.prompt("tax.1")).toMatch(/Round half up\..*"rate": 19/s);
    expect(one.prompt("study.1")).toContain("The file is missing or empty.");
    expect(await one.json("show", "--prompt")).toMatchObject({
      code: 2,
      hint: expect.stringContaining(".study --prompt"),
    });
  });

  test("a whole that is red is unmet, and a word gives it an agent of its own", async () => {
    const front = { checks: { notes: "test -s NOTES" }, steps: [step("tax")] };
    const one = job(front, { "tax.1": fix("tax"), ".*": "echo hi > NOTES" }, { files: red("tax") });
    const unmet = await one.json("run", "job.md");
    expect(unmet).toMatchObject({ code: 1, reason: "unmet", open: ["notes"], rounds: 1 });
    expect((await one.json("resume")).reason).toBe("unmet");
    expect(await one.json("tell", "Write the notes.")).toMatchObject({ reason: "verified", rounds: 2 });
  });

  test("a question holds back only what needs its step, and the answer goes to that step", async () => {
    const steps = [step("tax"), step("fee"), step("sum", { needs: ["tax"] })];
    const turns = {
      "tax.1": 'echo "Cents?" > "$ANDON_ASK"',
      "tax.2": fix("tax"),
      "fee.1": fix("fee"),
      "sum.1": fix("sum"),
    };
    const one = job({ steps }, turns, { files: red("tax", "fee", "sum") });
    const waiting = await one.json("run", "job.md");
    expect(waiting).toMatchObject({ code: 3, reason: "question", message: "Cents?", step: "tax" });
    expect(statuses(waiting)).toEqual({ tax: "waiting", fee: "done", sum: "pending" });
    expect((await one.json("show", `${waiting.run}.sum`)).message).toContain("has started");
    expect((await one.andon("show", `${waiting.run}.fee`)).stdout).toContain("see the whole run");
    expect((await one.json("tell", "Yes, cents.")).reason).toBe("verified");
    expect(one.prompt("tax.2")).toContain("Yes, cents.");
    expect(turnsOf(one)).toEqual(["fee.1", "sum.1", "tax.1", "tax.2"]);
  });
});
