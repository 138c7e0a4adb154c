import { beforeAll, expect, test } from "vitest";
import { fix, project, spend } from "../support/project.ts";

const shop = project({
  files: { "cases/cart": "bad\n", "cases/tax": "ok\n" },
  rounds: [
    ["echo 'I broke the tax.'", "echo bad > cases/tax", spend({ tokens: 100, cost: 0.25 })],
    [fix("cart", "tax"), spend({ tokens: 20, cost: 0.5 })],
  ],
});
let ran = {};
beforeAll(async () => {
  ran = await shop.json("run");
});

test("show prints the same JSON as the run did", async () => {
  expect(ran).toMatchObject({ code: 0, reason: "verified", rounds: 2, usage: { tokens: 120, cost: 0.75 } });
  expect(await shop.json("show")).toEqual({ ...ran, stderr: "" });
});

test("the trace tells each round, ends with what to type, and is in the commit's message", async () => {
  const { stdout } = await shop.andon("show", ran.run);
  expect(stdout).toMatch(/^round 1: not kept.*100 tokens, \$0\.25\)\n.*I broke the tax.*\n +broke +tests > tax$/m);
  expect(stdout).toMatch(/^round 2: green.*20 tokens, \$0\.50\)\n +fixed +tests > cart$/m);
  expect(stdout.slice(stdout.indexOf("next:"))).toContain(`andon accept ${ran.run}`);
  const message = shop.git("log", "-1", "--format=%B", ran.commit);
  for (const line of stdout.slice(0, stdout.indexOf("done:")).split("\n")) expect(message).toContain(line);
});

test("--prompt prints just what the agent got, by default in the last round", async () => {
  expect((await shop.andon("show", "--round", "1", "--prompt")).stdout.trimEnd()).toBe(shop.prompt(1).trimEnd());
  expect(await shop.json("show", "--prompt")).toMatchObject({ round: 2, prompt: shop.prompt(2) });
});

test("--diff prints a patch: the whole run's, or one round's, kept or not", async () => {
  expect((await shop.andon("show", "--diff")).stdout).toBe(`${shop.git("diff", ran.base, ran.commit)}\n`);
  expect((await shop.json("show", "--round", "1", "--diff")).diff).toMatch(/cases\/tax.*-ok\n\+bad$/s);
});

test("--logs prints what the agent and the checks printed", async () => {
  const { logs } = await shop.json("show", "--round", "1", "--logs");
  expect(logs.slice(0, 2)).toEqual([
    { name: "agent", text: "I broke the tax.\n" },
    { name: "check tests", text: "1..2\nnot ok 1 - cart\nnot ok 2 - tax\n" },
  ]);
  expect((await shop.andon("show", "--round", "0")).stdout).toContain("── check tests\n1..2\nnot ok 1 - cart\nok 2");
});

test.for([
  [["--round", "3"], "1 to 2"],
  [["--round", "0", "--prompt"], "0 is the base"],
  [["no-such-run"], "--list"],
])("show %j says what there is", async ([args, hint]) => {
  expect(await shop.json("show", ...args)).toMatchObject({ code: 2, hint: expect.stringContaining(hint) });
});

test("--list names the runs, the latest first", async () => {
  const idle = project({ files: { "cases/cart": "ok\n" } });
  expect(await idle.json("show", "--list")).toMatchObject({ code: 0, runs: [] });
  const [first, second] = [await idle.json("run"), await idle.json("run")];
  expect((await idle.andon("show", "--list")).stdout).toMatch(new RegExp(`^${second.run} .*\\n${first.run} `, "m"));
  expect(await idle.json("show", "--list", "1")).toMatchObject({
    runs: [{ run: second.run, reason: "already-green" }],
  });
});
