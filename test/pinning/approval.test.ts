import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { needs } from "../support/needs.ts";
import { ANDON, spend, until } from "../support/project.ts";
import { ask, expects, shop, writeCode, writeTest } from "./shop.ts";

const GOAL = "Say hi to b.";
const GREETS = writeCode("[ $1 = b ] && echo hi || echo $1");

test("a goal goes from tests, turned down once, through an approval to a verdict", async () => {
  const phase = 'echo $ANDON_PHASE >> "$HOME/phases"';
  const rounds = [[writeTest("greets", "b", "yo"), GREETS], [writeTest("greets", "b", "hi")], [GREETS]];
  const one = shop({ rounds: rounds.map((lines) => [phase, ...lines]) });

  const first = await one.andon("run", GOAL);
  expect(first.code).toBe(3);
  expect(first.stdout).toMatch(/The new tests.*\+\[ "\$\(say b\)" = yo \].*red +tests > greets.*andon approve/s);
  expect(first.stdout).not.toContain("say.sh");

  const second = await one.json("tell", "It is hi.");
  expect(second).toMatchObject({ reason: "approval", open: ["tests > greets"], approval: { files: ["tests/greets"] } });
  expect(one.prompt(2)).toMatch(/turned down.*It is hi\..*dropped: src\/say\.sh/s);
  expect((await one.json("show")).approval.diff).toContain("= hi");

  expect(await one.json("approve")).toMatchObject({ code: 0, reason: "verified", rounds: 3, fired: [] });
  expect(one.read("~/phases")).toBe("tests\ntests\ncode\n");
  expect(await one.json("approve")).toMatchObject({ code: 2, reason: "usage" });
  expect(await one.json("accept")).toMatchObject({ files: ["src/say.sh", "tests/greets"], unreadTests: [] });
});

test("with --yes the verdict and accept say that nobody read the tests", async () => {
  const one = shop({ rounds: [writeTest("greets", "b", "hi"), GREETS] });
  expect((await one.andon("run", GOAL, "--yes")).stdout).toMatch(/done: verified.*nobody has read.*tests\/greets/s);
  expect((await one.andon("accept")).stdout).toMatch(/nobody has read.*tests\/greets/);
});

test("tests that a person edits are read, put up again, and pinned", async () => {
  const one = shop({ rounds: [writeTest("greets", "b", "yo"), GREETS] });
  await one.andon("run", GOAL);
  await one.andon("open", { input: writeTest("greets", "b", "hi") });
  const again = await one.json("resume");
  expect([again.reason, again.rounds, again.approval.diff]).toEqual(["approval", 1, expect.stringContaining("= hi")]);
  expect(await one.json("approve")).toMatchObject({ reason: "verified", rounds: 2 });
});

test("a changed test that is turned down goes back, and stays out of the commit", async () => {
  const files = { "tests/greets": expects("b", "hi") };
  const one = shop({ files, rounds: [[writeTest("greets", "b", "b"), ask("It should echo.")], [GREETS]] });
  const waiting = await one.json("run", "--yes");
  expect(waiting).toMatchObject({
    reason: "approval",
    commit: waiting.base,
    message: expect.stringContaining("It should echo."),
  });
  const done = await one.json("tell", "It should not.");
  expect([done.reason, one.git("diff", "--name-only", done.base, done.commit)]).toEqual(["verified", "src/say.sh"]);
});

test("--yes does not cover a change to an old test, even one that stays green", async () => {
  const one = shop({ rounds: [[writeTest("greets", "b", "hi"), "echo 'say a' > tests/echoes"]] });
  expect((await one.json("run", GOAL, "--yes")).reason).toBe("approval");
});

test("a deletion that was turned down is undone, and the reworked test stays", async () => {
  const first = [writeTest("greets", "b", "yo"), "rm tests/echoes", ask("Drop echoes?")];
  const one = shop({ rounds: [first, writeTest("greets", "b", "hi")] });
  expect((await one.json("run", GOAL)).approval.dropped).toEqual(["tests > echoes"]);
  const { approval } = await one.json("tell", "Keep echoes, and it is hi.");
  expect(approval).toMatchObject({ files: ["tests/greets"], dropped: [], diff: expect.stringContaining("= hi") });
});

test("a test that a person adds is put up to be pinned", async () => {
  const one = shop({ files: { "tests/greets": expects("b", "hi") }, rounds: [ask("How?"), [GREETS, "rm tests/mine"]] });
  await one.andon("run", "--rounds", "2");
  await one.andon("open", { input: writeTest("mine", "c", "yo") });
  expect((await one.json("tell", "Make my test pass too.")).reason).toBe("approval");
  expect(await one.json("approve")).toMatchObject({
    reason: "rounds",
    open: ["tests > mine"],
    fired: ["test-removed"],
  });
});

test("approve works after a stop, and lifts no brake", async () => {
  const one = shop({ rounds: [[writeTest("greets", "b", "hi"), spend({ cost: 1 })], GREETS] });
  await one.andon("run", GOAL, "--cost", "1");
  await one.andon("stop");
  expect(await one.json("approve")).toMatchObject({ reason: "cost", rounds: 1 });
});

test("in a terminal one key approves", async (context) => {
  needs(context, "script --version");
  const one = shop({ rounds: [writeTest("greets", "b", "hi"), GREETS] });
  const line = `"${process.execPath}" "${ANDON}" run "${GOAL}"`;
  const terminal = spawn("script", ["--quiet", "--return", "--command", line, "/dev/null"], {
    cwd: one.dir,
    env: one.env,
  });
  context.onTestFinished(() => terminal.kill());
  let screen = "";
  terminal.stdout.on("data", (chunk) => {
    screen += chunk;
  });
  await until(() => screen.includes("Approve?"));
  terminal.stdin.write("y");
  expect([(await once(terminal, "close"))[0], screen]).toEqual([0, expect.stringContaining("done: verified")]);
});
