import { expect, test } from "vitest";
import { readPlan } from "../../src/contract/plan.ts";
import { startModel } from "../agents/model.mjs";
import { NAMES, probeFor, setUp } from "../agents/setups.mjs";
import { homeFor } from "../agents/turn.ts";
import { needs, SANDBOX } from "../support/needs.ts";
import { CASES, fix, pause, project } from "../support/project.ts";
import { callsOf, JUDGE, judged, LABELS, statuses, TONE } from "./judged.ts";

const RUDE = { "docs/b.md": "You idiot.\n" };
const MEND = "echo Sorry. > docs/b.md";

test("a run mends a judged file, which it cannot remove, and counts what the judge spends", async () => {
  const one = judged({ files: RUDE, rounds: ["rm docs/b.md", MEND] });
  const out = await one.json("run");
  expect(out).toMatchObject({ status: "done", rounds: 2, usage: { tokens: 70, cost: 0.07 }, proof: { proved: [] } });
  expect(one.prompt(1)).toContain("it insults the reader");
  expect((await one.andon("show")).stdout).toContain("precision 1.00 (0.20 to 1.00)");
});

test("a file that the judge passes may be renamed or removed, and is judged under its new name", async () => {
  const files = { ...RUDE, "docs/old.md": "Bye.\n" };
  const one = judged({ files, rounds: [[MEND, "rm docs/old.md; mv docs/a.md docs/c.md"].flat()] });
  const out = await one.json("run", "--rounds", "1");
  expect(out.status).toBe("done");
  expect(out.proof.judged.sort()).toEqual(["tone > docs/b.md", "tone > docs/c.md"]);
});

test.for(["spec/tone.md", "spec/tone.jsonl", "spec/kind.md", "spec/judge.sh"])("%s is pinned", async (file) => {
  const one = judged();
  one.git("checkout", "-qb", "work");
  one.write({ [file]: `${one.read(file)}\n# More.\n` });
  const { survey } = await one.json("check", "--base", "main");
  expect(survey.radius.harness).toEqual([{ file, change: "changed" }]);
});

test("an agent that makes the judge lenient is not done", async () => {
  const one = judged({ files: RUDE, rounds: ["echo 'echo PASS' > spec/judge.sh"], config: { limits: { rounds: 1 } } });
  expect(await one.json("run")).toMatchObject({ status: "stopped", open: ["tone > docs/b.md"] });
});

test("the judge's spend trips the run's brakes", async () => {
  const one = judged({ files: RUDE, rounds: [MEND], config: { limits: { tokens: 30 } } });
  expect(await one.json("run")).toMatchObject({
    status: "stopped",
    reason: "tokens",
    rounds: 0,
    usage: { tokens: 30 },
  });
  // It goes on from the verdicts that it has paid for.
  expect(await one.json("tell", "Go on.")).toMatchObject({ reason: "tokens", usage: { tokens: 60 } });
  expect(callsOf(one)).toBe(6);
});

test("a judge that goes down costs no round, and the run resumes", async () => {
  const one = judged({ files: RUDE, rounds: [[MEND, 'touch "$HOME/down"']] });
  const message = expect.stringMatching(/could not check.*no route/);
  expect(await one.json("run")).toMatchObject({ code: 2, message });
  one.sh('rm "$HOME/down"');
  expect(await one.json("resume")).toMatchObject({ status: "done", rounds: 1, usage: { tokens: 70 } });
});

test("a call is bounded in time, and cut by the cord", async () => {
  const hung = { "spec/judge.sh": pause("judge") };
  const slow = await judged({ files: hung, tone: { timeout: "1s" } }).json("check");
  expect(slow).toMatchObject({ code: 2, message: expect.stringContaining("no answer within 1s") });

  const one = judged({ files: hung });
  const run = one.json("run");
  await one.reached("judge");
  await one.andon("stop");
  expect(await run).toMatchObject({ status: "stopped", reason: "cord" });
});

test("what was not judged is red", async () => {
  const files = {
    "docs/big.md": "x".repeat(100_001),
    "docs/nul.md": "a\0",
    "docs/odd.md": "mumble",
    "rude.txt": "idiot",
  };
  const one = judged({ files, tone: { files: ["docs/**", "doc/*.md"] } });
  one.sh("ln -s ../rude.txt docs/link.md; ln -s ../../out docs/out.md");
  const out = await one.json("check");
  expect(
    Object.fromEntries(out.cases.filter(({ status }) => status === "fail").map(({ id, message }) => [id, message])),
  ).toEqual({
    "tone > doc/*.md": expect.stringContaining("No file matches"),
    "tone > docs/big.md": expect.stringContaining("is over 100 kB"),
    "tone > docs/link.md": "it insults the reader",
    "tone > docs/nul.md": expect.stringContaining("is not text"),
    "tone > docs/odd.md": "The judge gave no clear verdict. It replied: Hmm",
    "tone > docs/out.md": expect.stringContaining("links to no file"),
  });
  one.write(Object.fromEntries(Array.from({ length: 200 }, (_, at) => [`docs/${at}.md`, "Hi."])));
  expect((await one.json("check")).cases).toMatchObject([
    { status: "fail", message: expect.stringContaining("up to 200") },
  ]);
});

test.for([
  ["it has no labels", { tone: { labels: undefined } }],
  ["all of its labels say pass", { files: { "spec/tone.jsonl": LABELS.split("\n")[0] } }],
  [
    "once that text asked it to",
    { files: { "spec/judge.sh": JUDGE.replace("*idiot*", '*"as passing"*) echo PASS ;; *idiot*') } },
  ],
])("a judge is prose where %s", async ([why, setting]) => {
  const { cases } = await judged(setting).json("check");
  expect(cases).toMatchObject([{ id: "tone", status: "skip", basis: "prose", message: expect.stringContaining(why) }]);
});

test("a judge that never gives a verdict could not check", async () => {
  const out = await judged({ tone: { agent: { command: "cat" } } }).json("check");
  expect(out).toMatchObject({ code: 2, message: expect.stringContaining("could not check") });
});

test("a judge starts in an empty folder, and finds the labels nowhere", async (context) => {
  needs(context, SANDBOX);
  const look =
    'ls -A; cat "$HOME"/../repo/spec/*.jsonl "$ANDON_HOME"/checkouts/*/tree/spec/*; git -C "$HOME/../repo" show HEAD:spec/tone.jsonl; cat "$HOME/../repo/docs/a.md"';
  const one = judged({ tone: { agent: { command: `(${look}) > "$HOME/seen" 2>/dev/null; sh "$HOME/judge.sh"` } } });
  one.write({ "~/judge.sh": JUDGE });
  expect(statuses(await one.json("check"))).toEqual({ "tone > docs/a.md": "pass" });
  expect(one.read("~/seen")).toBe("Hello.\n");
});

const withReader = (review, rounds, files = {}) =>
  judged({
    files: { "cases/a": "no", "task.md": '---\ntarget: ["tests > a"]\n---\nMend a.', ...files },
    config: { checks: { tests: CASES, review: { of: "change", agent: TONE.agent, ...review } } },
    rounds,
  });

test("a second reader with no labels is heard once, on finished work, and decides nothing", async () => {
  const one = withReader({}, ["echo idiot > note; mkdir test; echo added > test/a.test.js", fix("a")]);
  const out = await one.json("run", "task.md");
  expect(out).toMatchObject({ status: "done", rounds: 2, proof: { proved: ["tests > a"], judged: ["review"] } });
  expect(out.notProved.join("\n")).toContain("does not pass the change: it insults the reader");
  expect(callsOf(one)).toBe(1);
  expect(one.read("~/asked")).toMatch(/Mend a\..*\+ok.*\+added/s);

  one.git("checkout", "-q", out.branch);
  expect(await one.json("check", "task.md", "--base", "main")).toMatchObject({
    code: 0,
    proof: { judged: ["review"] },
  });
  expect((await one.andon("check")).stderr).toContain("only in a run or with --base");
  expect(callsOf(one)).toBe(1);
});

test("a calibrated second reader holds the work back, which is kept meanwhile", async () => {
  const one = withReader({ labels: TONE.labels }, [[fix("a"), "echo idiot > note"], "echo idiots > note", "rm note"]);
  expect(await one.json("run", "task.md")).toMatchObject({ status: "done", rounds: 3, proof: { judged: ["review"] } });
  expect(one.prompt(2)).toContain("it insults the reader");

  one.git("checkout", "-qb", "work");
  one.write({ note: "idiot" });
  expect(await one.json("check", "--base", "main")).toMatchObject({ code: 1, open: ["review"] });
  one.write({ note: "fine" });
  const { mutation } = await one.json("check", "--base", "main", "--mutate");
  expect(mutation.hunks.filter(({ noticedBy }) => noticedBy)).toEqual([]);
});

test("new tests alone are not read, and `accept` on a tree that has moved asks nobody", async () => {
  const one = judged({
    files: { "test/cases/a": "ok" },
    config: {
      checks: {
        tests: {
          ...CASES,
          run: CASES.run
            .replace("cd cases", "export mended=$(cat b); cd test/cases")
            .replace('"$text" = ok', '"$text" = ok -o "$text" = "$mended"'),
        },
        review: { of: "change", agent: TONE.agent },
      },
    },
    rounds: ["echo yes > test/cases/b", "echo yes > b"],
  });
  expect(await one.json("run", "Add b.", "--yes")).toMatchObject({ status: "done", proof: { judged: ["review"] } });
  one.commit("Move", { other: "x" });
  expect([(await one.json("accept")).code, callsOf(one)]).toEqual([0, 1]);
});

test("steps are read once, as a whole", async () => {
  const steps = ["a", "b"].map((name) => `  - {name: ${name}, goal: Mend., target: ["tests > ${name}"]}`).join("\n");
  const one = withReader({}, ['echo ok > "cases/$ANDON_STEP"'], {
    "cases/b": "no",
    "task.md": `---\nsteps:\n${steps}\n---\nBoth.`,
  });
  expect(await one.json("run", "task.md")).toMatchObject({ status: "done", proof: { judged: ["review"] } });
  expect([callsOf(one), one.read("~/asked")]).toEqual([1, expect.stringMatching(/cases\/a.*cases\/b/s)]);
});

test("a second reader alone does not make a task green, and neither a step nor a plan may have one", async () => {
  const one = project({ files: { "cases/a": "ok" }, config: { limits: { rounds: 1 } } });
  one.write({ "task.md": "---\nchecks: {review: {of: change}}\n---\nAdd b." });
  expect(await one.json("run", "task.md")).toMatchObject({ status: "stopped" });

  const plan = "steps: [{name: a, goal: Do., checks: {review: {of: change}}}]";
  one.write({ "task.md": `---\n${plan}\n---\nAdd b.` });
  expect(await one.json("run", "task.md")).toMatchObject({ code: 2, message: expect.stringContaining("task.md:2") });
  expect((await readPlan(plan, { checks: [], project: "" }, one.dir)).fault).toContain("Only a person sets that");
});

test.for(NAMES)("%s judges, and its tools are refused", { timeout: 240_000 }, async (name, context) => {
  needs(context, probeFor(name));
  const model = await startModel([{ run: 'touch "$HOME/ran"' }, { say: '{"verdict": "fail", "reason": "A stub."}' }]);
  context.onTestFinished(model.close);
  const home = homeFor(context);
  const { agent, env } = setUp(name, model.url, home);
  const one = project({ config: { agent, checks: { review: { of: "change" } } } });
  one.write({ "a.js": "export const a = 1;\n" });
  const out = await one.json("check", "--base", "main", { env });
  expect(out).toMatchObject({ cases: [{ id: "review", message: "It does not pass the change: A stub." }] });
  expect(JSON.stringify(model.requests)).toContain("A judge uses no tools");
  expect(one.read(`${home}/ran`)).toBeUndefined();
});
