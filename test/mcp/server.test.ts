import { expect, test } from "vitest";
import { fix, project } from "../support/project.ts";
import { connect } from "./client.ts";

const files = { "cases/a": "no\n", "cases/b": "ok\n" };

test("five tools take a run from start to done, and none takes a claim, a limit or an approval", async () => {
  const p = project({ files });
  const { client, call } = await connect(p);
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["start", "status", "check", "submit", "ask"]);
  expect(await call("submit")).toMatchObject({ status: "error", hint: expect.stringContaining("`start`") });
  for (const [name, input] of [
    ["start", { yes: true }],
    ["start", { limits: { rounds: 99 } }],
    ["submit", { claim: "Done." }],
    ["approve", {}],
  ]) {
    expect((await call(name, input)).message).toMatch(/Unrecognized key|no tool/);
  }

  const [first, second] = await Promise.all([call("start"), call("start")]);
  expect(first).toMatchObject({ status: "waiting", reason: "work", rounds: 0, open: ["tests > a"], run: second.run });
  p.sh("echo no > cases/b");
  expect(await call("check")).toMatchObject({ status: "red", open: ["tests > a", "tests > b"] });
  expect(await call("status")).toMatchObject({ rounds: 0, text: expect.stringContaining("## tests > a") });
  const broken = await call("submit");
  expect(broken).toMatchObject({ reason: "work", rounds: 1, broke: ["tests > b"] });
  expect(broken.text).toMatch(/Repair this first[^#]*## tests > b/);

  const asked = await call("ask", { question: "Which b?" });
  expect(asked).toMatchObject({ status: "waiting", reason: "question", message: "Which b?" });
  expect(await call("start", { goal: "Another" })).toMatchObject({ run: first.run, reason: "question" });
  await p.andon("tell", "The old b.");
  expect((await call("status")).text).toContain("The old b.");

  p.sh(fix("a", "b"));
  for (const done of await Promise.all([call("submit"), call("submit")])) {
    expect(done).toMatchObject({ status: "done", reason: "verified", rounds: 3, open: [] });
    expect(done.text).toMatch(/not proved: .*your own tree/);
  }
  p.sh("echo no > cases/a");
  expect(await call("submit")).toMatchObject({ status: "error", message: expect.stringContaining("has ended") });
  expect((await call("status")).text).toContain("The files have changed since this verdict");
});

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
