// What the contract's keys do in a run.
import { expect, test } from "vitest";
import { CASES, fix, isAlive, pause, project, spend } from "../support/project.ts";

const files = { "cases/cart": "bad\n", "cases/tax": "ok\n" };
const note = (text) => `echo "${text}" >> "$HOME/log"`;
const logOf = (shop) => shop.read("~/log").trim().split("\n");

test("after a stall the next agent of a ladder takes over from the checkpoint", async () => {
  const agent = [
    { command: `${note("weak")}; echo bad > cases/tax` },
    { command: `${note("strong")}; ${fix("cart")}` },
  ];
  const shop = project({ files, config: { agent, limits: { stall: 1 } } });
  expect(await shop.json("run")).toMatchObject({ code: 0, reason: "verified", rounds: 2 });
  expect(logOf(shop)).toEqual(["weak", "strong"]);
});

test("a final check is read at base and before done only, and can refuse done", async () => {
  const slow = { run: `${note("$(cat round)")}; test ! -e debris`, when: "final" };
  const shop = project({
    files: { ...files, round: "0" },
    config: { checks: { tests: CASES, slow } },
    rounds: ["echo 1 > round", `echo 2 > round; touch debris; ${fix("cart")}`, "echo 3 > round; rm debris"],
  });
  expect(await shop.json("run")).toMatchObject({ reason: "verified", rounds: 3 });
  expect([...new Set(logOf(shop))]).toEqual(["0", "2", "3"]);
  expect(shop.prompt(3)).toMatch(/## slow/);
});

test("`only` reruns a red case alone five times, and its name stays text", async () => {
  const name = "it's $(touch x) a+b";
  const only = `${note("$# $1 $ANDON_PATTERN")}; ${CASES.run}`;
  const shop = project({
    files: { [`cases/${name}`]: "bad\n", "cases/tax": "ok\n" },
    config: { checks: { tests: { ...CASES, only } } },
  });
  expect(await shop.json("check")).toMatchObject({ code: 1, status: "red", open: [`tests > ${name}`] });
  expect(logOf(shop)).toEqual(Array(5).fill(String.raw`1 ${name} (it's \$\(touch x\) a\+b)`));
});

test("a silent agent has its round ended, and its work is read", async () => {
  const shop = project({ files, config: { limits: { idle: "500ms" } } });
  // On a slow machine a round may be cut before the agent has done anything, so each round does the same.
  shop.script(Array(3).fill([fix("cart"), pause("agent")]));
  const ran = await shop.json("run");
  expect(ran).toMatchObject({ reason: "verified", stderr: expect.stringContaining("cut short by its own silence") });
});

test.for([
  ["tokens", "1k", 1000],
  ["cost", "$2.50", 2.5],
])("the %s limit stops an agent in mid-round", async ([meter, typed, spent]) => {
  const lines = ['echo $$ > "$HOME/pid"', spend({ [meter]: spent }), pause("agent")];
  const shop = project({ files, rounds: [lines] });
  const ran = await shop.json("run", `--${meter}`, typed);
  expect(ran).toMatchObject({ code: 1, reason: meter, rounds: 1, usage: { [meter]: spent }, commit: ran.base });
  expect(isAlive(Number(shop.read("~/pid")))).toBe(false);
});

test("two crashes that change nothing stop the run", async () => {
  const shop = project({ files, config: { agent: { command: "echo Out of memory >&2; exit 1" } } });
  const stopped = { code: 1, reason: "agent-failed", rounds: 2, message: expect.stringContaining("Out of memory") };
  expect(await shop.json("run")).toMatchObject(stopped);
});

test("a task's checks are the target, and its goal, context and hint reach the agent", async () => {
  const task = [
    "---",
    "checks: {notes: {run: test -s NOTES.md, hint: One line is enough.}}",
    "context: style.md",
    "---",
    "Write the notes.",
  ];
  const shop = project({
    files: { ...files, "tasks/notes.md": task.join("\n"), "style.md": "Be brief.\n" },
    rounds: ["echo Notes > NOTES.md"],
  });
  const ran = await shop.json("run", "notes.md", { cwd: "tasks" });
  expect(ran).toMatchObject({ reason: "verified", rounds: 1, known: ["tests > cart"] });
  for (const text of ["Write the notes.", "Be brief.", "One line is enough."]) expect(shop.prompt(1)).toContain(text);
});

test("a project in a subfolder runs there", async () => {
  const shop = project({ files: { "web/cases/cart": "bad\n" }, rounds: [fix("cart")] });
  shop.sh("mv andon.yaml web");
  const ran = await shop.json("run", { cwd: "web/cases" });
  expect(shop.git("diff", "--name-only", ran.base, ran.branch)).toBe("web/cases/cart");
});

test("a goal that no check decides is never done", async () => {
  const shop = project({ files: { "cases/tax": "ok\n" }, rounds: ["echo Tidy > notes"] });
  expect(await shop.json("run", "Tidy the notes", "--no-tests-first")).toMatchObject({ code: 3, status: "waiting" });
});

test("a target that matches no case names one that would", async () => {
  const shop = project({ files });
  const refused = { code: 2, reason: "contract", hint: expect.stringContaining('"tests > cart"') };
  expect(await shop.json("run", "--target", "cart")).toMatchObject(refused);
  expect(shop.prompt(1)).toBeUndefined();
});

test("a reader that goes away does not end the run", async () => {
  const shop = project({ files, rounds: [fix("cart")] });
  const { child, ended } = shop.start("run");
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
  expect(await ended).toMatchObject({ code: 0 });
});

test("a round's count says that it leaves out known failures", async () => {
  const shop = project({ files: { ...files, "cases/old": "bad\n" }, rounds: [fix("cart")] });
  const { stderr } = await shop.andon("run", "--target", "*cart");
  expect(stderr).toMatch(/round 1: .*; 0 red besides known failures, 2 green/);
});
