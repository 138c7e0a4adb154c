import { describe, expect, test } from "vitest";
import { needs } from "../support/needs.ts";
import { CASES, fix, pause, until } from "../support/project.ts";
import { job, meet, NODE, put, red, source, statuses, step, testOf, turnsOf } from "./job.ts";

const shop = { "src/old.mjs": "export const old = 1;", "test/old.test.mjs": testOf("old", 1) };
const both = { ...shop, "test/tax.test.mjs": testOf("tax", 19), "test/fee.test.mjs": testOf("fee", 5) };
const coded = (name, more) => step(name, { target: [`*${name} works`], scope: [`src/${name}.mjs`], ...more });
const open = (name) => coded(name, { target: undefined });
const testsFirst = (name, value) => ({
  [`${name}.1`]: put(`test/${name}.test.mjs`, testOf(name, value)),
  [`${name}.2`]: source(name, value),
});
const JOBS = ["run", "job.md", "--jobs", "2"];

describe.concurrent("the harness across steps", () => {
  test("targets behind files that do not load are met side by side", async () => {
    const turns = {
      "tax.1": [meet("fee"), source("tax", 19)],
      "fee.1": [meet("tax"), source("fee", 4)],
      "fee.2": source("fee", 5),
    };
    const one = job({ steps: [coded("tax"), coded("fee")] }, turns, { files: both, config: NODE });
    expect(await one.json(...JOBS)).toMatchObject({ reason: "verified", rounds: 3, open: [] });
  });

  test("a later step can neither delete nor break the test that an earlier one added", async () => {
    const turns = {
      "tax.1": [source("tax", 19), put("test/more.test.mjs", testOf("old", 1, "old stays"))],
      "fee.1": ["rm test/more.test.mjs", source("fee", 5)],
    };
    const one = job({ steps: [coded("tax"), coded("fee")] }, turns, { files: both, config: NODE });
    const result = await one.json("run", "job.md");
    expect(result).toMatchObject({ reason: "verified", fired: ["test-removed"] });
    expect(one.git("show", `${result.commit}:test/more.test.mjs`)).toContain("old stays");
  });

  test("new tests may use a helper that an earlier step added", async () => {
    const turns = {
      "tax.1": [source("tax", 19), put("test/helper.mjs", "export const five = 5;")],
      "fee.1": put("test/fee.test.mjs", `import { five } from "./helper.mjs";\n${testOf("fee", "five")}`),
      "fee.2": source("fee", 5),
    };
    const files = { ...shop, "test/tax.test.mjs": testOf("tax", 19) };
    const one = job({ steps: [coded("tax"), open("fee")] }, turns, { files, config: NODE });
    expect(await one.json("run", "job.md", "--yes")).toMatchObject({ reason: "verified", fired: [] });
  });

  test("targets in a Go package that does not compile are met one after the other", async (context) => {
    needs(context, "go version");
    const check = (name) => `func Test${name}(t *testing.T) { if ${name}() != 1 { t.Fail() } }\n`;
    const write = (name, value) => put(`${name}.go`, `package shop\nfunc ${name}() int { return ${value} }`);
    const tests = `package shop\nimport "testing"\n${check("Tax")}${check("Fee")}`;
    const files = { "go.mod": "module shop\ngo 1.20\n", "doc.go": "package shop\n", "shop_test.go": tests };
    const config = { checks: { tests: { run: "go test -vet=off -json ./...", report: "go" } } };
    const steps = ["Tax", "Fee"].map((name) => ({ name, goal: `Add ${name}.`, target: [`*Test${name}`] }));
    const turns = { "Tax.1": write("Tax", 1), "Tax.2": write("Fee", 0), "Fee.1": write("Fee", 1) };
    expect(await job({ steps }, turns, { files, config }).json("run", "job.md")).toMatchObject({
      reason: "verified",
      rounds: 3,
    });
  });

  test("two steps go tests first side by side, and each is approved by itself", async () => {
    const turns = {
      ...testsFirst("tax", 19),
      "fee.1": put("test/fee.test.mjs", testOf("fee", 4)),
      "fee.2": put("test/fee.test.mjs", testOf("fee", 5)),
      "fee.3": source("fee", 5),
    };
    const one = job({ steps: [open("tax"), open("fee")] }, turns, { files: shop, config: NODE });
    const { run, ...first } = await one.json(...JOBS);
    expect(first).toMatchObject({ reason: "approval", step: "tax", approval: { files: ["test/tax.test.mjs"] } });
    expect(await one.json("tell", `${run}.fee`, "The fee is 5.")).toMatchObject({ reason: "approval", step: "tax" });
    expect(await one.json("approve")).toMatchObject({ reason: "approval", step: "fee" });
    const done = await one.json("approve", `${run}.fee`);
    expect(done).toMatchObject({ run, reason: "verified", rounds: 5, fired: [] });
    expect(one.git("show", `${done.commit}:test/fee.test.mjs`)).toContain("fee, 5");
  });

  test("a step is approved while its parent still runs", async () => {
    const turns = { ...testsFirst("tax", 19), "fee.1": [pause("fee"), source("fee", 5)] };
    const files = { ...shop, "src/fee.mjs": "export const fee = 0;", "test/fee.test.mjs": testOf("fee", 5) };
    const one = job({ steps: [open("tax"), coded("fee")] }, turns, { files, config: NODE });
    const ended = one.json(...JOBS);
    await one.reached("fee");
    await until(async () => statuses(await one.json("show")).tax === "waiting");
    const { run } = await one.json("show");
    expect((await one.json("approve")).hint).toContain(`andon approve ${run}.tax`);
    expect((await one.json("approve", `${run}.tax`)).status).toBe("running");
    await until(async () => statuses(await one.json("show")).tax === "done");
    one.release("fee");
    expect(await ended).toMatchObject({ reason: "verified", rounds: 3 });
  });

  test("--yes is named in the verdict, and two steps may add to one test file", async () => {
    const add = (name, value) =>
      `cat >> test/old.test.mjs <<'END'\n\ntest("${name} works", async () => assert.equal((await import("../src/${name}.mjs")).${name}, ${value}));\nEND`;
    const turn = (name, value) =>
      `if [ "$ANDON_PHASE" = tests ]; then\n${meet("tax", "fee")}\n${add(name, value)}\nelse\n${source(name, value)}\nfi`;
    const one = job(
      { steps: [open("tax"), open("fee")] },
      { "tax.*": turn("tax", 19), "fee.*": turn("fee", 5) },
      { files: shop, config: NODE },
    );
    const result = await one.json(...JOBS, "--yes");
    expect(result).toMatchObject({ reason: "verified", rounds: 6 });
    expect(result.notProved.join()).toContain("nobody has read the tests");
    expect(one.git("show", `${result.commit}:test/old.test.mjs`).match(/works/g)).toHaveLength(3);
  });

  test("with --no-tests-first the later steps go on, and the whole waits for review", async () => {
    const steps = [{ name: "tidy", goal: "Tidy up." }, step("tax", { needs: ["tidy"] })];
    const one = job({ steps }, { "tidy.1": "touch tidy", "tax.1": fix("tax") }, { files: red("tax") });
    expect(await one.json("run", "job.md", "--no-tests-first")).toMatchObject({ code: 3, reason: "review", rounds: 2 });
    expect((await one.json("accept")).reason).toBe("committed");
  });

  test("a step's agent, scope and unprotect are its own", async () => {
    const steps = [
      step("tax", {
        agent: { command: `${fix("tax")}; echo new > data/rates` },
        scope: ["cases/tax", "data/**"],
        unprotect: ["data/**"],
      }),
      step("fee", { scope: ["cases/fee"] }),
    ];
    const turns = { "fee.1": [fix("fee"), "touch stray"] };
    const one = job({ steps }, turns, {
      files: { ...red("tax", "fee"), "data/rates": "old\n" },
      config: { protect: ["data/**"] },
    });
    const result = await one.json("run", "job.md");
    expect(result).toMatchObject({ reason: "verified", fired: ["scope"] });
    expect(turnsOf(one)).toEqual(["fee.1"]);
    expect(one.git("diff", "--name-only", "HEAD", result.commit)).toBe("cases/fee\ncases/tax\ndata/rates");
  });

  test.for([
    ["another step's change to it is still pinned", "a", { status: "stopped", fired: ["own-harness"] }],
    ["its own change stands, also from within a step", "free", { status: "done" }],
  ])("where a step may change a test, %s", async ([, bender, ending]) => {
    const aimed = (name) => ({ name, goal: `Fix ${name}.`, target: [`*${name} works`] });
    const steps = [
      aimed("a"),
      { name: "outer", steps: [{ ...aimed("b"), name: "free", unprotect: ["test/**"] }] },
      aimed("c"),
    ];
    const turns = { "a.1": [source("a", 1)], "free.1": [source("b", 1)], "c.1": [source("c", 2)] };
    turns[`${bender}.1`].push(put("test/c.test.mjs", testOf("c", 2)));
    const files = Object.fromEntries(
      ["a", "b", "c"].flatMap((name) => [
        [`test/${name}.test.mjs`, `${testOf(name, 1)}\n`],
        [`src/${name}.mjs`, `export const ${name} = 0;\n`],
      ]),
    );
    expect(await job({ steps }, turns, { files, config: NODE }).json("run", "job.md")).toMatchObject(ending);
  });

  test("a step's held-out cases decide it, and are named in no prompt or commit", async () => {
    const held = { run: "sh held.sh", report: "tap", hidden: "secret" };
    const script = 'echo 1..1; if [ -e deep ]; then echo "ok 1 - zebra"; else echo "not ok 1 - zebra"; exit 1; fi';
    const steps = [{ name: "a", goal: "Go deep.", checks: { held } }, step("tax", { scope: undefined })];
    const turns = {
      "a.1": "touch shallow",
      "a.2": "touch deep",
      "tax.1": [fix("tax"), "rm deep"],
      "tax.2": "touch deep",
    };
    const files = { ...red("tax"), ".gitignore": "secret\n", "secret/held.sh": script };
    const one = job({ steps }, turns, { files, config: { checks: { tests: CASES } } });
    expect(await one.json("run", "job.md")).toMatchObject({ reason: "verified", rounds: 4 });
    const anchors = one.git("for-each-ref", "--format=%(contents)");
    expect([anchors, ...turnsOf(one).map((turn) => one.prompt(turn))].join()).not.toContain("zebra");
  });
});
