import { execFile } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { promisify } from "node:util";
import { afterEach, expect, test, vi } from "vitest";
import { blocksOf, root } from "../docs/pages.ts";
import { fix, project } from "../support/project.ts";

const { run, resume, check, AndonError } = createRequire(import.meta.url)(path.join(root, "dist/library.js"));

afterEach(() => vi.unstubAllEnvs());

function shop(options = {}) {
  const one = project({ files: { "cases/a": "no\n", "cases/b": "no\n" }, ...options });
  for (const [name, value] of Object.entries(one.env)) vi.stubEnv(name, value);
  return one;
}
const mend = (dir, ...names) => {
  for (const name of names) fs.writeFileSync(path.join(dir, "cases", name), "ok\n");
};
const printed = async (one, ...args) => {
  const { code, stderr, ...json } = await one.json(...args);
  return json;
};

test("the example of the docs prints only its own lines, and its process ends by itself", async () => {
  const one = shop({ config: { checks: { notes: "test -s NOTES.md" } } });
  const traps = `for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) if (process.listenerCount(name)) throw name;`;
  const text = blocksOf("docs/library.md")[0].text.replace("spend({", `${traps}\nspend({`);
  one.write({ "~/example.mjs": text, "~/node_modules/.keep": "" });
  fs.symlinkSync(root, one.path("~/node_modules/andon"));
  const place = { cwd: one.dir, env: one.env };
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [one.path("~/example.mjs")], place);
  expect(stderr).toBe("");
  expect(stdout).toMatch(/^run \S+ on .*I wrote the notes.*\ndone andon\/\S+\n$/s);
});

test("a crash is a round, a lie is not done, a listener may throw, and the result is the command's", async () => {
  const [one, events] = [shop(), []];
  const result = await run({
    cwd: one.dir,
    onEvent(event) {
      events.push(structuredClone(event));
      event.open?.splice(0);
      throw new Error("deaf");
    },
    agent({ round, dir, spend }) {
      spend({ tokens: 5 });
      spend({ tokens: 5 });
      if (round === 1) spend({ tokens: Number.NaN });
      mend(dir, round === 2 ? "a" : "b");
      return "All done.";
    },
  });
  expect(result).toMatchObject({ status: "done", rounds: 3, usage: { tokens: 30 } });
  expect(result).toStrictEqual(await printed(one, "show"));
  expect(result.notProved.join()).toContain("There was no sandbox");
  const of = (wanted) => events.filter(({ kind }) => kind === wanted);
  expect(of("round").map(({ open }) => open.length)).toEqual([2, 1, 0]);
  expect(of("round")[0].text).toContain("spend() takes");
  expect(of("spent").at(-1).usage).toEqual({ tokens: 30 });
  expect(of("notice").filter(({ text }) => text.includes("deaf"))).toHaveLength(1);
  expect(of("notice").filter(({ text }) => text.includes("host's process"))).toHaveLength(1);
  expect([events[0].kind, events.at(-1).kind]).toEqual(["started", "ended"]);
});

test("an abort is the cord: beforehand, from a listener, and in a turn, side by side", async () => {
  const cwd = shop().dir;
  const [early, late, idle] = [new AbortController(), new AbortController(), vi.fn()];
  const results = await Promise.all([
    run({ cwd, agent: idle, signal: AbortSignal.abort() }),
    run({ cwd, agent: idle, signal: early.signal, onEvent: ({ kind }) => kind === "baseline" && early.abort() }),
    run({
      cwd,
      signal: late.signal,
      async agent({ dir, shell }) {
        mend(dir, "a");
        late.abort();
        await shell("sleep 600");
      },
    }),
    run({ cwd, agent: ({ dir }) => mend(dir, "a", "b") }),
  ]);
  expect(results.map(({ reason }) => reason)).toEqual(["cord", "cord", "cord", "verified"]);
  expect(results[2].open).toEqual(["tests > b"]);
  expect(idle).not.toHaveBeenCalled();
  expect((await resume({ cwd, run: results[2].run, agent: ({ dir }) => mend(dir, "b") })).status).toBe("done");
});

test("a function that ignores a brake is left behind with no hands", async () => {
  let left = {};
  const agent = (turn) => {
    left = turn;
    turn.spend({ cost: 2 });
    return new Promise(() => {});
  };
  const one = shop();
  expect(await run({ cwd: one.dir, limits: { cost: 1 }, agent })).toMatchObject({ status: "stopped", reason: "cost" });
  expect(() => mend(left.dir, "a")).toThrow("ENOENT");
  await expect(left.shell("true")).rejects.toBe("cost");
  left.spend({ cost: 5 });
  expect((await one.json("show")).usage).toEqual({ cost: 2 });
});

test("shell lines pass the gates and take turns, and a question is answered by resume", async () => {
  const gate = `incident: {what: A greeting}\ninstead: Be quiet.\ncommand: {program: echo, args: [hello]}\nred: [echo hello]\ngreen: [echo bye]\n`;
  const cwd = shop({ files: { "cases/a": "no\n", ".andon/gates/quiet.yaml": gate } }).dir;
  let lines = [];
  async function agent({ prompt, shell, ask }) {
    if (prompt.includes("In cents.")) return void (await shell(fix("a")));
    lines = await Promise.all(["sleep 0.3; echo one", "exit 3", "echo hello"].map(shell));
    ask("Which unit?");
  }
  const asked = await run({ cwd, agent });
  expect(lines).toMatchObject([{ code: 0, output: "one\n" }, { code: 3 }, { code: null, refused: true }]);
  expect(asked).toMatchObject({ status: "waiting", message: "Which unit?", fired: ["quiet"] });
  await expect(resume({ cwd, run: asked.run, tell: "In cents." })).rejects.toThrow("is a function");
  expect((await resume({ cwd, run: asked.run, tell: "In cents.", agent })).status).toBe("done");
});

test("a function works steps side by side", async () => {
  const [one, events] = [shop(), []];
  const steps = ["a", "b"].map((name) => ({
    name,
    needs: [],
    goal: "Mend it.",
    target: [`*> ${name}`],
    scope: [`cases/${name}`],
  }));
  one.write({ "~/task.md": `---\n${JSON.stringify({ steps })}\n---\nMend both.\n` });
  const agent = ({ step, dir }) => mend(dir, step);
  const result = await run({
    cwd: one.dir,
    task: "../home/task.md",
    jobs: 2,
    agent,
    onEvent: (event) => events.push(event),
  });
  expect(result).toMatchObject({ status: "done", steps: [{ status: "done" }, { status: "done" }] });
  expect(result.notProved.join()).toContain("There was no sandbox");
  expect(new Set(events.map(({ run }) => run))).toEqual(new Set([result.run]));
  expect(new Set(events.filter(({ kind }) => kind === "step").map(({ step }) => step))).toEqual(new Set(["a", "b"]));
});

test("a function plans, and works the approved steps", async () => {
  const [cwd, events] = [shop().dir, []];
  const steps = ["a", "b"].map((name) => ({
    name,
    goal: "Mend it.",
    target: [`*> ${name}`],
    scope: [`cases/${name}`],
  }));
  const agent = ({ phase, plan, step, dir }) => (phase === "plan" ? plan(JSON.stringify({ steps })) : mend(dir, step));
  const drafted = await run({ cwd, plan: true, jobs: 2, agent });
  expect(drafted.reason).toBe("approval");
  const result = await resume({ cwd, run: drafted.run, approve: true, agent, onEvent: (event) => events.push(event) });
  expect(result).toMatchObject({ status: "done", steps: [{ status: "done" }, { status: "done" }] });
  expect(result.notProved.join()).toContain("There was no sandbox");
  expect(new Set(events.map(({ run }) => run))).toEqual(new Set([drafted.run]));
  expect(new Set(events.filter(({ kind }) => kind === "step").map(({ step }) => step))).toEqual(new Set(["a", "b"]));
});

test("the commands refuse to go on with a function's run, and leave it as it was", async () => {
  const one = shop();
  const asked = await run({ cwd: one.dir, agent: ({ ask }) => ask("Which unit?") });
  for (const args of [["resume"], ["approve"], ["tell", "In cents."]])
    expect(await one.json(...args)).toMatchObject({ code: 2, hint: expect.stringContaining("resume({") });
  expect(await printed(one, "show")).toEqual(asked);
});

test("a run whose host died in a turn is resumed", async () => {
  const one = shop();
  const host = `require(${JSON.stringify(root)} + "dist/library.js").run({ onEvent: ({ run }) => console.log(run), agent: () => process.exit() })`;
  const { stdout } = await promisify(execFile)(process.execPath, ["-e", host], { cwd: one.dir, env: one.env });
  const result = await resume({ cwd: one.dir, run: stdout.split("\n")[0], agent: ({ dir }) => mend(dir, "a", "b") });
  expect(result).toMatchObject({ status: "done", rounds: 2 });
});

test("check gives the command's JSON, and with no function the contract's agent works", async () => {
  const one = shop({ rounds: [fix("a", "b")] });
  const [cwd, took] = [one.dir, expect.any(Number)];
  expect(await check({ cwd })).toStrictEqual({ ...(await printed(one, "check")), took });
  expect(await check({ cwd, base: "main" })).toStrictEqual({
    ...(await printed(one, "check", "--base", "main")),
    took,
  });
  await expect(check({ cwd, signal: AbortSignal.abort("enough") })).rejects.toBe("enough");
  const result = await run({ cwd });
  expect(result.status).toBe("done");
  await expect(resume({ cwd, run: result.run, agent() {} })).rejects.toThrow("its contract's agent");
});

test.for([
  [{ limit: {} }, "usage", "options.limit"],
  [{ limits: { round: 1 } }, "usage", "options.limits.round"],
  [{ limits: { time: 90 } }, "usage", "options.limits.time"],
  [{ agent: "claude" }, "usage", "must be a function"],
  [{ task: "Mend it" }, "usage", "no task file"],
  [{ task: "cases/a", goal: "Mend it" }, "usage", "both"],
  [{ cwd: "no-such-folder" }, "usage", "no folder"],
])("%j is refused", async ([options, reason, words]) => {
  const error = await run({ cwd: shop().dir, ...options }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(AndonError);
  expect(error).toMatchObject({ reason, message: expect.stringContaining(words), hint: expect.stringMatching(/\w/) });
});

test("an error of the contract rejects, and one within a run names the run", async () => {
  await expect(check({ cwd: shop({ config: { cheks: {} } }).dir })).rejects.toMatchObject({ reason: "contract" });
  const failed = run({ cwd: shop({ config: { setup: "exit 1" } }).dir });
  await expect(failed).rejects.toMatchObject({ reason: "setup", run: expect.stringMatching(/-/) });
});
