import { describe, expect, test } from "vitest";
import { CASES, fix, isAlive, pause, spend, until } from "../support/project.ts";
import { job, red, statuses, step, task, turnsOf } from "./job.ts";

const files = red("tax", "fee", "sum");
const steps = [step("tax"), step("fee"), step("sum", { needs: ["tax", "fee"] })];
const JOBS = ["run", "job.md", "--jobs", "2"];
const paid = (name, ...more) => [spend({ tokens: 100 }), fix(name), ...more];
const ONCE = { reason: "verified", rounds: 3, usage: { tokens: 300 } };

describe.concurrent("a parent that ends early", () => {
  test.each([
    ["Ctrl-C", (_, { child }) => child.kill("SIGINT")],
    ["andon stop", (one) => one.andon("stop")],
  ])("%s keeps what is finished, and resume goes on", async (_, pull) => {
    const turns = {
      "tax.1": paid("tax", pause("tax")),
      "fee.1": pause("fee"),
      "fee.2": paid("fee"),
      "sum.1": paid("sum"),
    };
    const one = job({ steps }, turns, { files });
    const started = one.start("--json", ...JOBS);
    const agents = [await one.reached("tax"), await one.reached("fee")];
    await pull(one, started);
    const stopped = JSON.parse((await started.ended).stdout);
    expect(stopped.reason).toBe("cord");
    expect(statuses(stopped)).toEqual({ tax: "done", fee: "stopped", sum: "pending" });
    expect(agents.filter(isAlive)).toEqual([]);
    expect(await one.json("resume")).toMatchObject({ ...ONCE, rounds: 4 });
  });

  test("a second pull skips the reading, which resume makes up", async () => {
    const tests = { ...CASES, run: `if grep -q ok cases/tax; then ${pause("reading")}; fi\n${CASES.run}` };
    const turns = { "tax.1": paid("tax", pause("tax")), "fee.1": paid("fee"), "sum.1": paid("sum") };
    const one = job({ steps }, turns, { files, config: { checks: { tests } } });
    const { child, ended } = one.start("--json", "run", "job.md");
    await one.reached("tax");
    child.kill("SIGINT");
    await one.reached("reading");
    await one.andon("stop");
    expect(JSON.parse((await ended).stdout).reason).toBe("cord");
    one.release("reading");
    expect(await one.json("resume")).toMatchObject(ONCE);
  });

  const reading = (when) => ({ ...CASES, run: `if ${when}; then ${pause("here")}; fi\n${CASES.run}` });
  test.each([
    ["a turn", CASES, pause("here")],
    ["a step's reading", reading("grep -q ok cases/tax"), ""],
    ["a merge", reading("grep -q ok cases/tax && grep -q ok cases/fee"), ""],
    ["the last step's reading", reading("grep -q ok cases/sum"), ""],
  ])("killed in %s, it leaves nothing running, and each round counts once", async (_, tests, more) => {
    const turns = { "tax.1": paid("tax", more), "fee.1": paid("fee"), "sum.1": paid("sum") };
    const one = job({ steps }, turns, { files, config: { checks: { tests } } });
    const { child, ended } = one.start(...JOBS);
    const pid = await one.reached("here");
    await until(() => one.prompt("fee.1") !== undefined && one.checkouts().length > 0);
    await until(async () => (await one.json("show")).usage.tokens >= 200);
    child.kill("SIGKILL");
    await ended;
    await until(() => !isAlive(pid));
    expect((await one.json("show")).status).toBe("interrupted");
    one.release("here");
    expect(await one.json("resume")).toMatchObject(ONCE);
    expect(turnsOf(one)).toEqual(["fee.1", "sum.1", "tax.1"]);
  });

  test("a second parent waits for the scope, and takes over the lease of a dead one", async () => {
    const other = task({ steps: [step("fee", { scope: ["cases/**"] })] });
    const one = job(
      { steps: [step("tax")] },
      { "tax.1": pause("tax"), "fee.1": fix("fee") },
      { files: { ...files, "other.md": other } },
    );
    const first = one.start("run", "job.md");
    await one.reached("tax");
    const second = one.start("run", "other.md");
    let said = "";
    second.child.stderr.on("data", (text) => {
      said += text;
    });
    await until(() => said.includes("works in the same scope"));
    expect(turnsOf(one)).toEqual(["tax.1"]);
    first.child.kill("SIGKILL");
    expect((await second.ended).code).toBe(0);
  });

  test("the parent's cost stops every step, and a word grants it again", async () => {
    const turns = {
      "tax.1": [spend({ cost: 0.6 }), pause("tax")],
      "fee.1": [spend({ cost: 0.6 }), pause("fee")],
      "tax.2": fix("tax"),
      "fee.2": fix("fee"),
      "sum.1": fix("sum"),
    };
    const one = job({ steps, limits: { cost: 1 } }, turns, { files });
    expect(await one.json(...JOBS)).toMatchObject({ reason: "cost", usage: { cost: 1.2 } });
    expect((await one.json("resume")).reason).toBe("cost");
    expect(await one.json("tell", "Go on.")).toMatchObject({ reason: "verified", rounds: 5 });
  });

  test("the parent's time holds over a step that has more", async () => {
    const one = job(
      { steps: [step("tax", { limits: { time: "1h" } })], limits: { time: "8s" } },
      { "tax.1": pause("tax") },
      { files },
    );
    expect((await one.json("run", "job.md")).reason).toBe("time");
  });

  test("a missing program is an error of its step alone, and resume tries again", async () => {
    const broken = { name: "lint", goal: "Lint.", needs: [], checks: { lint: "no-such-linter" } };
    const one = job({ steps: [broken, step("tax")] }, { "tax.1": fix("tax") }, { files });
    const result = await one.json("run", "job.md");
    expect(result).toMatchObject({
      code: 2,
      reason: "setup",
      step: "lint",
      message: expect.stringContaining("no-such-linter"),
    });
    expect(statuses(result)).toEqual({ lint: "error", tax: "done" });
    one.write({ "~/bin/no-such-linter": "#!/bin/sh\n" });
    one.sh('chmod +x "$HOME/bin/no-such-linter"');
    expect((await one.json("resume", { env: { PATH: `${one.home}/bin:${one.env.PATH}` } })).reason).toBe("verified");
  });
});
