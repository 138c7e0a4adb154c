import { expect, test } from "vitest";
import { project } from "../support/project.ts";
import { scenario } from "../support/scenario.ts";
import { connect } from "./client.ts";

test("proposed steps wait for a person, and each that passes unlocks the next", async () => {
  const p = project({ files: { "cases/b": "ok\n" } });
  const { call } = await connect(p);
  const refused = await call("start", { steps: [{ name: "idle", checks: { idle: "true" } }] });
  expect(refused).toMatchObject({ reason: "work", phase: "plan" });
  expect(refused.text).toContain('No check can fail the step "idle"');

  const steps = ["one", "two"].map((name) => ({
    name,
    goal: `Write ${name}.`,
    checks: { [name]: `test -f ${name}.txt` },
  }));
  const proposed = await call("submit", { steps });
  expect(proposed).toMatchObject({ status: "waiting", reason: "approval" });
  expect(proposed.text).toContain("for the person alone");
  expect(await call("submit")).toMatchObject({ reason: "approval", rounds: 2 });

  await p.andon("approve");
  expect(await call("submit")).toMatchObject({ reason: "work", step: "one", open: ["one"], rounds: 3 });
  expect((await call("submit", { steps })).message).toContain("not drafting a plan");
  p.write({ "one.txt": "" });
  expect(await call("check")).toMatchObject({ status: "green" });
  const next = await call("submit");
  expect(next).toMatchObject({ step: "two", steps: [{ status: "done" }, { status: "waiting" }] });
  expect(next.text).toContain("Write two.");
  p.write({ "two.txt": "" });
  expect(await call("submit")).toMatchObject({ status: "done", reason: "verified", rounds: 5 });
});

test("a goal goes tests first, an internal question does not wait, and the new tests do", async () => {
  const p = scenario();
  const { call } = await connect(p);
  expect(await call("start", { goal: "Greet." })).toMatchObject({ reason: "work", phase: "tests" });
  const assumed = await call("ask", { question: "Which file?", affects: "internal", default: "src/hello" });
  expect(assumed).toMatchObject({ reason: "work", text: expect.stringContaining("your default: src/hello") });
  p.write({ "tests/hello.sh": "test -f src/hello\n" });
  expect((await call("submit")).reason).toBe("approval");
  p.write({ "src/hello": "" });
  expect((await call("start")).reason).toBe("approval");
  await p.andon("approve");
  expect(await call("check")).toMatchObject({ status: "green", known: ["tests > tests/total.sh"] });
  expect((await call("submit")).text).toMatch(/^done: verified.*assumed by the agent/s);
});
