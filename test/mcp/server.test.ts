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
    expect(done.text).toMatch(/not proved: .*There was no sandbox/);
  }
  p.sh("echo no > cases/a");
  expect(await call("submit")).toMatchObject({ status: "error", message: expect.stringContaining("has ended") });
  expect((await call("status")).text).toContain("The files have changed since this verdict");
});
