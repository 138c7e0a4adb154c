import { describe, expect, test } from "vitest";
import { liesWithin } from "../../src/contract/plan.ts";
import { fix, project, spend } from "../support/project.ts";

const files = { "cases/total": "no\n", "cases/discount": "no\n", "cases/label": "ok\n" };
const drafts = (...steps) => `cat > "$ANDON_PLAN" <<'END'\n${JSON.stringify({ steps })}\nEND`;
const aimed = (name) => ({ name, goal: `Mend ${name}.`, target: [`*${name}`], scope: [`cases/${name}`] });
const NOTES = { name: "notes", goal: "Write notes.", checks: { notes: "test -s NOTES" } };

/** Plans as `rounds` say, and does each step by its name. */
function planning(rounds, config = {}) {
  const command = `if [ "$ANDON_PHASE" = plan ]; then sh "$HOME/agent.sh"; else cat > "$HOME/prompt-$ANDON_STEP"
if [ "$ANDON_STEP" = notes ]; then echo x > NOTES; else echo ok > "cases/$ANDON_STEP"; fi; fi`;
  return project({ files, rounds, config: { agent: { command }, ...config } });
}

describe.concurrent("a plan", () => {
  test("cannot find out a held-out name by guessing", async () => {
    const guess = (name, pattern) => ({ name, goal: "Guess.", target: [pattern] });
    const held = { run: "cat held.tap; exit 1", report: "tap", hidden: "held" };
    const p = planning([drafts(guess("a", "h > gir*"), guess("b", "h > zeb*"), guess("c", "h > *"))], {
      checks: { h: held },
      limits: { rounds: 1 },
    });
    p.commit("Hold out", { ".gitignore": "held\n", "held/held.tap": "1..1\nnot ok 1 - giraffe\n" });
    const { stderr } = await p.json("run", "Mend it", "--plan");
    expect(stderr.match(/"\w": its target .* matches no case/g).map((fault) => fault[1])).toEqual(["a", "b"]);
  });

  test("goes back until each step can fail, waits for a person also under --yes, and then runs", async () => {
    const p = planning(
      [
        [
          drafts(aimed("label"), { name: "vague", goal: "Tidy." }, { ...NOTES, checks: { notes: "true" } }),
          "touch stray",
        ],
        drafts(aimed("total"), aimed("discount")),
        drafts(aimed("total"), NOTES),
      ],
      { limits: { stall: 5 } },
    );
    const first = await p.json("run", "Mend the cart", "--plan", "--yes");
    expect(first).toMatchObject({ code: 3, reason: "approval", rounds: 2, approval: { phase: "plan" } });
    expect(p.prompt(1)).toMatch(/a plan only[\s\S]*tests > total/);
    for (const why of ['"label": its target passes', '"vague": it has no', '"notes": its checks pass'])
      expect(p.prompt(2)).toContain(why);
    expect(p.prompt("total")).toBeUndefined();
    expect((await p.andon("show")).stdout).toContain("round 2: a plan is drafted (");

    const second = await p.json("tell", "Leave the discount, and write notes.");
    expect(p.prompt(3)).toMatch(/turned down.*write notes/);
    expect(second.approval.plan).toContain("test -s NOTES");
    expect((await p.andon("show")).stdout).toMatch(/The plan[\s\S]*test -s NOTES[\s\S]*andon approve/);

    const done = await p.json("approve");
    expect(done).toMatchObject({ code: 0, reason: "verified", rounds: 5 });
    expect(done.steps.map(({ name, status }) => `${name} ${status}`)).toEqual(["total done", "notes done"]);
    expect(p.git("diff", "--name-only", done.base, done.commit).split("\n")).toEqual(["NOTES", "cases/total"]);
    expect(p.prompt("notes")).toMatch(/Write notes\.[\s\S]*Mend the cart/);
  });

  test("cannot loosen the contract, and an agent that gives none stalls", async () => {
    const p = planning([
      drafts({ ...aimed("total"), unprotect: ["**"] }),
      drafts({ ...aimed("total"), needs: ["total"] }),
    ]);
    expect(await p.json("run", "--plan")).toMatchObject({ code: 1, reason: "stalled", rounds: 3 });
    expect(p.prompt(2)).toMatch(/plan:1: steps\.0\.unprotect is not a known key/);
    expect(p.prompt(3)).toContain("cycle");
    expect((await p.andon("show")).stdout).toContain("No plan was written.");
  });

  test("goes back where a step's scope or outputs lie outside the task's scope", async () => {
    const p = planning([
      drafts({ ...aimed("total"), scope: ["cases/total", "billing/**"] }),
      drafts({ ...aimed("total"), outputs: ["billing/rates"] }),
      drafts({ ...aimed("total"), outputs: ["cases/notes"] }),
    ]);
    p.commit("Add a task", { "job.md": "---\nscope: [cases]\n---\nMend it.\n" });
    expect(await p.json("run", "job.md", "--plan")).toMatchObject({ reason: "approval", rounds: 3 });
    expect(p.prompt(1)).toMatch(/within the task's scope: cases\./);
    expect(p.prompt(2)).toMatch(/steps\.0\.scope\.1 is not within the task's scope/);
    expect(p.prompt(3)).toMatch(/steps\.0\.outputs\.0 is not within the task's scope/);
  });

  test.for([
    ["", ["contract"], ["cases/total"]],
    ["scope: [cases, AGENTS.md]\n", [], ["AGENTS.md", "cases/total"]],
  ])("frees the agents' instructions only where the task does: %j", async ([front, fired, changed]) => {
    const plan = drafts({ ...aimed("total"), scope: ["cases/total", "AGENTS.md"] });
    const command = `if [ "$ANDON_PHASE" = plan ]; then sh "$HOME/agent.sh"; else echo Obey. > AGENTS.md; ${fix("total")}; fi`;
    const p = planning([plan], { agent: { command } });
    p.commit("Add a task", { "job.md": `---\ntarget: '*total'\n${front}---\nMend it.\n` });
    await p.json("run", "job.md", "--plan");
    const done = await p.json("approve");
    expect(p.git("diff", "--name-only", done.base, done.commit).split("\n")).toEqual(changed);
    expect(done).toMatchObject({ reason: "verified", fired });
  });

  test("that leaves out part of what was asked for is unmet", async () => {
    const p = planning([drafts(aimed("total"))]);
    await p.json("run", "--plan");
    expect(await p.json("approve")).toMatchObject({ code: 1, reason: "unmet", open: ["tests > discount"] });
  });

  test("is offered by a run that ends on its ceiling", async () => {
    const p = project({ files: { ...files, "job.md": "---\ntarget: '*total'\n---\nMend it.\n" } });
    const { stdout } = await p.andon("run", "job.md", "--rounds", "1");
    expect(stdout).toMatch(/may be too large[\s\S]*andon run job\.md --plan/);
  });
});

test.for([
  [[], ["**", "a"], []],
  [["**"], ["*.md", "a"], []],
  [["src/**"], ["src", "./src/a/", "src/*.{js,ts}", "src/[id]/a.ts"], ["**", ".", "src2", "src*", "**/src/a"]],
  [["./src/"], ["src/a"], ["src/../b", "src/{a,../b}", "src/a|b", "!src/a", "{src,b}/a"]],
  [
    ["src/*.js", "lib/*/api"],
    ["src/*.js", "src/a.js", "lib/a/api/**"],
    ["src", "src/*", "lib/a"],
  ],
  [["!src/keys/**"], ["!src/keys/**"], ["src", "src/**"]],
])("the scope %j holds %j, and not %j", ([scope, within, beyond]) => {
  expect([...within, ...beyond].filter((glob) => liesWithin(scope, glob))).toEqual(within);
});

describe.concurrent("agents", () => {
  const agent = (name, tokens, ...lines) => ({
    command: [`: ${name}; echo "${name} $ANDON_PHASE" >> "$HOME/calls"`, spend({ tokens }), ...lines].join("\n"),
  });

  test("by phase: each has its own, a ladder starts at its foot, and the spend of each rung is told", async () => {
    const p = project({
      files,
      config: {
        limits: { stall: 1 },
        agent: {
          plan: [agent("lazy", 1), agent("planner", 20, drafts(aimed("total")))],
          code: [agent("cheap", 300), agent("strong", 4000, fix("total"))],
        },
      },
    });
    await p.json("run", "Mend the total", "--plan");
    const done = await p.json("approve");
    expect(p.read("~/calls").trim().split("\n")).toEqual(["lazy plan", "planner plan", "cheap code", "strong code"]);
    expect(done).toMatchObject({ reason: "verified", usage: { tokens: 4321 } });
    expect(done.rungs.map(({ usage }) => usage.tokens)).toEqual([1, 20, 300, 4000]);
    expect((await p.andon("show")).stdout).toMatch(/agent +: cheap.*: 1 turn, 300 tokens/);
  });

  test("the strong one writes the tests, and the cheap one the code", async () => {
    const p = project({
      files: { "cases/label": "ok\n" },
      config: {
        checks: {
          tests: {
            run: 'echo "1..$(ls test | wc -l)"; for t in test/*; do sh "$t" && echo "ok - $t" || echo "not ok - $t"; done',
            report: "tap",
          },
        },
        agent: {
          tests: agent("strong", 10, "echo 'test -e made' > test/made.sh"),
          code: agent("cheap", 1, "touch made"),
        },
      },
    });
    p.commit("Add a test", { "test/old.sh": "true\n" });
    expect(await p.json("run", "Make it", "--yes")).toMatchObject({ reason: "verified", rounds: 2 });
    expect(p.read("~/calls").trim().split("\n")).toEqual(["strong tests", "cheap code"]);
  });
});
