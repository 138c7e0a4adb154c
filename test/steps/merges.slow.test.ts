import { describe, expect, test } from "vitest";
import { CASES, fix, pause, until } from "../support/project.ts";
import { job, meet, red, statuses, step, turnsOf } from "./job.ts";

const merged = (one, name) =>
  until(async () => (await one.json("show")).steps?.some((step) => step.name === name && step.status === "done"));

/** Runs two steps from one base, so that `first` is merged before the other, which waits in `pause("late")`, ends. */
async function race(one, first) {
  const ended = one.json("run", "job.md", "--jobs", "2");
  await one.reached("late");
  await merged(one, first);
  one.release("late");
  return ended;
}

describe.concurrent("merges", () => {
  test("one that breaks goes back to its agent, and the result is one commit", async () => {
    const config = { checks: { tests: CASES, light: "! { test -e a/heavy && test -e b/heavy; }" } };
    const steps = [step("tax", { scope: ["cases/tax", "a/**"] }), step("fee", { scope: ["cases/fee", "b/**"] })];
    const turns = {
      "tax.1": [fix("tax"), "mkdir a; touch a/heavy"],
      "fee.1": [fix("fee"), "mkdir b; touch b/heavy", pause("late")],
      "fee.2": "test -e a/heavy && rm b/heavy",
    };
    const one = job({ steps }, turns, { files: red("tax", "fee"), config });
    const result = await race(one, "tax");
    expect(result).toMatchObject({ code: 0, reason: "verified", rounds: 3 });
    expect(one.prompt("fee.2")).toMatch(/Merged with what other steps have done since, your work breaks.*light/s);
    expect(one.git("branch", "--format=%(refname:short)")).toBe(`${result.branch}\nmain`);

    expect(await one.json("show", `${result.run}.fee`)).toMatchObject({ status: "done", rounds: 2 });
    expect((await one.andon("show", "--list")).stdout).not.toContain(".fee");
    expect(await one.json("accept", `${result.run}.fee`)).toMatchObject({
      code: 2,
      hint: expect.stringContaining(result.run),
    });
    expect((await one.json("accept")).reason).toBe("committed");
    expect(one.git("rev-list", "--count", "HEAD")).toBe("2");
    expect(one.git("diff", "--name-only", "HEAD^")).toBe("a/heavy\ncases/fee\ncases/tax");
  });

  test("a conflict leaves no marker, and the agent is told how to find its change", async () => {
    const turns = {
      "tax.1": [fix("tax"), "echo '// tax' > all.test.js"],
      "fee.1": [fix("fee"), "echo '// fee' > all.test.js", pause("late")],
      "fee.2": [
        "echo '// fee' >> all.test.js",
        `$(grep -o 'git diff [0-9a-f]* [0-9a-f]*' "$HOME/prompt-fee.2" | head -1) > "$HOME/diff"`,
      ],
    };
    const one = job({ steps: [step("tax"), step("fee")] }, turns, { files: red("tax", "fee") });
    const result = await race(one, "tax");
    expect(result).toMatchObject({ reason: "verified", rounds: 3 });
    expect(one.prompt("fee.2")).toMatch(/conflicted.*all\.test\.js/);
    expect(one.read("~/diff")).toContain("+// fee");
    expect(one.git("show", `${result.commit}:all.test.js`)).toBe("// tax\n// fee");
  });

  test("a step that was green from the start costs no round, also where it is merged late", async () => {
    const slow = { ok: `[ -e "$HOME/late.go" ] || { ${pause("late")}; }` };
    const steps = [step("tax"), { name: "idle", needs: [], scope: ["x"], checks: slow }];
    const one = job({ steps }, { "tax.1": fix("tax") }, { files: red("tax"), config: { parallel: true } });
    const result = await race(one, "tax");
    expect(result).toMatchObject({ reason: "verified", rounds: 1 });
    expect(result.steps[1]).toMatchObject({ reason: "already-green", rounds: 0 });
  });

  test("checks of one name stay apart, and a later step may not break an earlier one's", async () => {
    const own = (name) => ({ name, goal: `Write ${name}.`, checks: { there: `test -e ${name}` }, target: ["there"] });
    const turns = { "a.1": "touch a", "b.1": "mv a b", "b.2": "touch a" };
    const one = job({ steps: [own("a"), own("b")] }, turns, { files: { "cases/tax": "ok\n" } });
    expect(await one.json("run", "job.md")).toMatchObject({ reason: "verified", rounds: 3 });
    expect(one.prompt("b.1")).toContain("there@b");
    expect(one.prompt("b.2")).toMatch(/broke.*there/is);
  });

  test("a group of steps answers for its own targets only, and is merged like any step", async () => {
    const group = { name: "money", needs: [], scope: ["cases/tax", "cases/fee"], steps: [step("tax"), step("fee")] };
    const turns = {
      "tax.1": fix("tax"),
      "fee.1": [fix("fee"), pause("late")],
      "label.1": [meet("fee"), fix("label")],
      "last.1": fix("last"),
    };
    const steps = [group, step("label"), step("last", { needs: ["money"] })];
    const one = job({ steps }, turns, { files: red("tax", "fee", "label", "last", "other") });
    const result = await race(one, "label");
    expect(result).toMatchObject({ reason: "verified", rounds: 4 });
    expect(statuses(result)).toEqual({ money: "done", label: "done", last: "done" });
    expect(turnsOf(one)).toEqual(["fee.1", "label.1", "last.1", "tax.1"]);
    expect(await one.json("show", `${result.run}.money.fee`)).toMatchObject({ status: "done", rounds: 1 });
  });
});
