// A run must have a way on from every state that it can rest in.
import { expect, test } from "vitest";
import { CASES, fix, project } from "../support/project.ts";

const files = { "cases/tax": "no\n" };

test("a base whose rerun was killed is read from the start", async () => {
  const only = `[ -e "$HOME/once" ] || { touch "$HOME/once"; kill -9 $$; }\n${CASES.run}`;
  const one = project({ files, config: { checks: { tests: { ...CASES, only } } }, rounds: [fix("tax")] });
  expect((await one.json("run")).reason).toBe("machine");
  expect(await one.json("resume")).toMatchObject({ reason: "verified", rounds: 1 });
});

test.each([
  ["tell", (one) => one.json("tell", "Undo that."), "verified"],
  ["open", (one) => one.andon("open", { input: "rm bomb" }).then(() => one.json("resume")), "verified"],
  ["stop", (one) => one.json("stop"), "cord"],
])("%s leads out of code that gets its check killed", async (_, way, reason) => {
  const tests = { ...CASES, run: `[ ! -e bomb ] || kill -9 $$\n${CASES.run}` };
  const toggle = "if [ -e bomb ]; then rm bomb; else touch bomb; fi";
  const one = project({ files, config: { checks: { tests } }, rounds: [[fix("tax"), toggle]] });
  expect((await one.json("run")).reason).toBe("machine");
  expect(await way(one)).toMatchObject({ reason, commit: expect.any(String) });
});

test("a run that goes on under a contract that has since changed says so", async () => {
  const one = project({ files, config: { agent: { command: "no-such-agent" } } });
  expect((await one.andon("run")).stderr).not.toContain("has changed");
  one.write({ "andon.yaml": `${one.read("andon.yaml")}\n` });
  expect((await one.andon("resume")).stderr).toContain("andon.yaml has changed");
});

test("a question outlives a stop", async () => {
  const one = project({ files, rounds: ['echo "Cents or euros?" > "$ANDON_ASK"', fix("tax")] });
  await one.andon("run");
  await one.andon("stop");
  await one.andon("tell", "The first.");
  expect(one.prompt(2)).toMatch(/Cents or euros\?.*The first\./s);
});

test("a follow-up to an accepted result is accepted too, and an unread edit is not passed over", async () => {
  const one = project({ files, rounds: [[fix("tax"), "echo one > NOTES"], "echo two > NOTES"] });
  await one.andon("run");
  await one.andon("accept");
  await one.andon("tell", "Say two.");
  expect([(await one.json("accept")).reason, one.read("NOTES")]).toEqual(["committed", "two\n"]);
  await one.andon("open", { input: "echo mine > NOTES" });
  expect(await one.json("accept")).toMatchObject({ code: 1, reason: "edited" });
});
