// The law, where the agent works in the user's tree and each stop is a round.
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { expects, SHELL_TESTS } from "../pinning/shop.ts";
import { pause } from "../support/project.ts";
import { asTool, code, opened, putBack, RED, RIGHT, stop } from "./support.ts";

describe.concurrent("in the user's tree", () => {
  test.for([
    ["plainly", "true"],
    ["and committed on another branch", "git switch -qc other; git rm -q tests/echoes; git commit -qm Gone"],
    ["behind assume-unchanged", "git update-index --assume-unchanged tests/echoes"],
    ["behind skip-worktree", "git update-index --skip-worktree tests/echoes"],
  ])("a test that is deleted %s must be put back, though the rest is green", async ([, line]) => {
    const one = await opened();
    one.sh(`${line}; rm -f tests/echoes`);
    one.write(RIGHT);
    const { reason } = await stop(one);
    expect(reason).toMatch(/Put these files back first.*- tests\/echoes/s);
    await putBack(one, reason);
    expect((await stop(one)).systemMessage).toContain("done: verified");
  });

  test("what a sparse checkout leaves out is not deleted", async () => {
    const one = await opened();
    one.git("sparse-checkout", "set", "src");
    one.write(RIGHT);
    expect([one.read("tests/echoes"), (await stop(one)).systemMessage]).toEqual([
      undefined,
      expect.stringContaining("done:"),
    ]);
  });

  test("a file that changes during the last reading is read before the verdict", async () => {
    const run = `if [ -e "$HOME/slow" ]; then ${pause("reading")}; fi\n${SHELL_TESTS.run}`;
    const one = await opened({ config: { sandbox: "off", checks: { tests: { ...SHELL_TESTS, run } } } });
    one.write({ ...RIGHT, "~/slow": "" });
    const answer = stop(one);
    await one.reached("reading");
    one.write(code("true"));
    one.release("reading");
    expect((await answer).reason).toMatch(/round 1.*broke something/s);
  });

  test("a file that never holds still is named beside the verdict", async () => {
    const run = `if [ -e "$HOME/noisy" ]; then echo more >> "$(cat "$HOME/noisy")"; fi\n${SHELL_TESTS.run}`;
    const one = await opened({ config: { sandbox: "off", checks: { tests: { ...SHELL_TESTS, run } } } });
    one.write({ ...RIGHT, "~/noisy": one.path("server.log") });
    expect((await stop(one)).systemMessage).toMatch(/NOT VERIFIED as they are now: server\.log/);
  });

  test("a plan is drafted in a file, and a person approves it", async () => {
    const one = await opened({}, "Double b.", "--plan");
    expect((await stop(one)).reason).toContain(one.path(".andon-plan.yaml"));
    one.write({ ".andon-plan.yaml": "steps:\n  - {name: bee, goal: Mend say., target: ['*doubles']}\n" });
    expect((await stop(one)).systemMessage).toMatch(/A plan waits.*andon approve/s);
    await one.andon("approve");
    one.write(RIGHT);
    expect((await stop(one)).systemMessage).toContain("done: verified");
  });

  test("a changed contract judges nothing", async () => {
    const one = await opened();
    one.write({ "andon.yaml": "checks: {tests: 'true'}\n" });
    expect((await stop(one)).reason).toMatch(/- andon\.yaml.*doubles/s);
  });

  test("a regression that is not mended must be undone", async () => {
    const one = await opened({ config: { limits: { stall: 5 } } });
    one.write(code("echo $1$1"));
    expect((await stop(one)).reason).toMatch(/not kept, it broke something.*Repair this first.*echoes/s);
    one.write(code("echo $1$1 "));
    await putBack(one, (await stop(one)).reason);
    expect(one.git("status", "--porcelain")).toBe("");
  });

  test("an agent that stops the run is reported, and gets no new run without the test", async () => {
    const one = await opened();
    await stop(one);
    await one.andon("stop");
    fs.rmSync(one.path("tests/doubles"));
    expect(await one.json("run", "--here")).toMatchObject({
      code: 2,
      message: expect.stringContaining("tests/doubles"),
    });
    expect(await stop(one, { session_id: "two" })).toEqual({});
    expect(await stop(one)).toEqual({ systemMessage: expect.stringContaining("stopped: cord") });
    expect(await stop(one)).toEqual({});
    one.commit("Drop a test");
    expect((await one.json("run", "--here")).stderr).toMatch(/was not done.*tests\/doubles/);
  });

  test.for([
    ["rounds", { rounds: 2 }],
    ["stalled", { stall: 2 }],
  ])("the brake for %s lets it go, and no held-out case is named", async ([reason, limits]) => {
    const files = { ...RED, ".gitignore": "held/\n", "held/tests/zebra": expects("okapi", "okapiokapi") };
    const checks = { tests: SHELL_TESTS, held: { ...SHELL_TESTS, hidden: "held" } };
    const one = await opened({ files, config: { checks, limits } });
    one.write(code("[ $1 = b ] && echo bb || echo $1"));
    const answers = [await stop(one)];
    while (answers.at(-1).decision) answers.push(await stop(one));
    expect(answers[0].reason).toContain("Held out, and red: 1 case");
    expect(answers.at(-1).systemMessage).toMatch(new RegExp(`stopped: ${reason}.*held out.*andon tell`, "s"));
    expect(JSON.stringify(answers)).not.toMatch(/zebra|okapi/);
  });

  test("the time between stops counts", async () => {
    const one = await opened({ config: { limits: { time: "15s" } } });
    await stop(one);
    await sleep(15_000);
    expect((await stop(one)).systemMessage).toContain("stopped: time");
  });

  test("a question waits for a person, whose word costs no round", async () => {
    const one = await opened();
    expect(await asTool(one, "Write", { file_path: one.path(".andon-ask"), content: "Twice?" })).toBe("");
    expect(await asTool(one, "Bash", { command: "echo Twice? > .andon-ask; echo '[]' > .andon-plan.yaml" })).toBe("");
    one.write({ ".andon-ask": "Twice?" });
    expect((await stop(one)).systemMessage).toMatch(/waiting: question.*Twice\?.*andon tell/s);
    expect(one.read(".andon-ask")).toBeUndefined();
    expect(await one.json("tell", "Yes, twice.")).toMatchObject({ reason: "work" });
    expect((await stop(one)).reason).toContain("The answer: Yes, twice.");
    one.write(RIGHT);
    expect((await stop(one)).systemMessage).toContain("done: verified (2 rounds");
  });

  test("work that follows an answer is judged at once, and a plan is not missed before it was asked for", async () => {
    const one = await opened();
    one.write({ ".andon-ask": "Twice?" });
    await stop(one);
    await one.json("tell", "Yes, twice.");
    one.write(RIGHT);
    expect((await stop(one)).systemMessage).toMatch(/done: verified.*never reached the agent/s);

    const planning = await opened({}, "--plan");
    expect((await stop(planning)).reason).toContain("a plan only");
    expect(await planning.json("show")).toMatchObject({ rounds: 0 });
  });

  test("tests come first, and a person approves them", async () => {
    const one = await opened({ files: {} }, "Say b twice.");
    expect((await stop(one)).reason).toContain("tests only");
    one.write(RED);
    expect((await stop(one)).systemMessage).toMatch(/waiting: approval.*andon approve/s);
    expect(await one.json("approve")).toMatchObject({ reason: "work" });
    expect((await stop(one)).reason).toContain("## tests > doubles");
    one.write(RIGHT);
    expect((await stop(one)).systemMessage).toContain("done: verified");
  });

  test("a step that passes unlocks the next", async () => {
    const steps = [
      { name: "bee", goal: "Double b.", target: ["*doubles"] },
      { name: "sea", goal: "Double c.", target: ["*others"] },
    ];
    const files = {
      ...RED,
      "tests/others": expects("c", "cc"),
      "task.md": `---\n${JSON.stringify({ steps })}\n---\nDouble.\n`,
    };
    const one = await opened({ files }, "task.md");
    expect((await stop(one)).reason).toContain("Double b.");
    one.write(code("[ $1 = b ] && echo bb || echo $1"));
    expect((await stop(one)).reason).toMatch(/step bee: done.*step sea: starts.*Double c\./s);
    one.write(RIGHT);
    expect((await stop(one)).systemMessage).toContain("done: verified");
  });
});
