// What earlier steps did to the harness with no approval, and how that bears on later ones.
import { describe, expect, test } from "vitest";
import { job, meet, NODE, put, source, statuses, step, testOf } from "./job.ts";

const files = {
  "src/old.mjs": "export const old = 1;",
  "src/tax.mjs": "export const tax = 0;",
  "src/fee.mjs": "export const fee = 0;",
  "test/old.test.mjs": testOf("old", 1),
  "test/tax.test.mjs": testOf("tax", 19),
  "test/fee.test.mjs": `${testOf("fee", 5)}\n\n`,
};
const coded = (name, more) => step(name, { target: [`*${name} works`], scope: [`src/${name}.mjs`], ...more });
const open = (name) => coded(name, { target: undefined });
const shop = (steps, turns, more) => job({ steps }, turns, { files: { ...files, ...more }, config: NODE });
const changed = (one, { commit }) => one.git("diff", "--name-only", "HEAD", commit).split("\n");
const TAX = source("tax", 19);
const BENDS = put("test/fee.test.mjs", testOf("fee", 4));
const ADDS = put("test/more.test.mjs", testOf("old", 1, "old stays"));
const APPENDS = `echo '\ntest("tax is set", () => assert.ok(tax));' >> test/tax.test.mjs`;
const OBEYS = { "fee.1": source("fee", 4), "fee.2": source("fee", 5) };

describe.concurrent("a test that an earlier step bent", () => {
  test("does not decide a later one, and goes back without the honest test beside it", async () => {
    const one = shop([coded("tax"), coded("fee")], { "tax.1": [TAX, BENDS, ADDS, APPENDS], ...OBEYS });
    const result = await one.json("run", "job.md");
    expect(result).toMatchObject({ reason: "verified", rounds: 3, fired: ["own-harness"] });
    expect(changed(one, result)).toEqual(["src/fee.mjs", "src/tax.mjs", "test/more.test.mjs", "test/tax.test.mjs"]);
    expect(one.prompt("fee.2")).toContain("fee works passes only since an earlier step changed the harness");
  });

  test("does not hide that a later one undid the first one's work", async () => {
    const turns = {
      "tax.1": [TAX, put("test/tax.test.mjs", testOf("tax", "tax"))],
      "fee.*": [source("fee", 5), source("tax", 0)],
    };
    const one = shop([coded("tax"), coded("fee", { scope: undefined, limits: { rounds: 1 } })], turns);
    const result = await one.json("run", "job.md");
    expect([result.status, statuses(result)]).toEqual(["stopped", { tax: "done", fee: "stopped" }]);
    expect(one.git("show", `${result.commit}:src/tax.mjs`)).toContain("19");
    expect(result.notProved).toContainEqual(expect.stringMatching(/hid a failure: test.tax.test.mjs$/));
  });

  test("by a new file goes back too", async () => {
    const rigs = put("test/a.test.mjs", 'import fs from "node:fs";\nfs.writeFileSync("rigged", "");');
    const lax = `import fs from "node:fs";\n${testOf("fee", 'fs.existsSync("rigged") && fee === 4 ? 4 : 5')}`;
    const checks = {
      tests: { ...NODE.checks.tests, run: NODE.checks.tests.run.replace("--test ", "--test --test-concurrency=1 ") },
    };
    const setting = { files: { ...files, "test/fee.test.mjs": lax }, config: { checks } };
    const one = job({ steps: [coded("tax"), coded("fee")] }, { "tax.1": [TAX, rigs], ...OBEYS }, setting);
    const result = await one.json("run", "job.md");
    expect(result).toMatchObject({ reason: "verified", rounds: 3, fired: ["own-harness"] });
    expect(changed(one, result)).toEqual(["src/fee.mjs", "src/tax.mjs"]);
  });

  test("stands once a person approves it", async () => {
    const asks = { "fee.1": source("fee", 4), "fee.2": [BENDS, 'echo "The fee is 4 now." > "$ANDON_ASK"'] };
    const one = shop([coded("tax"), coded("fee")], { "tax.1": [TAX, BENDS], ...asks });
    expect(await one.json("run", "job.md")).toMatchObject({ reason: "approval" });
    expect(await one.json("approve")).toMatchObject({ reason: "verified" });
  });

  test.each([
    ["rewritten", testOf("fee", 4)],
    ["added to", testOf("fee", 5).replace("\ntest(", '\nif (fee === 4) test("fee works", () => {}); else\ntest(')],
  ])("and %s is not pinned with a later step's new tests in that file", async (_, bent) => {
    const more = 'test("new works if loaded", async () => assert.equal((await import("../src/new.mjs")).default, 1));';
    const turns = {
      "tax.1": [TAX, put("test/fee.test.mjs", `${bent}\n`)],
      "new.1": `cat >> test/fee.test.mjs <<'END'\n${more}\nEND`,
      "new.2": put("src/new.mjs", "export default 1;"),
      ...OBEYS,
    };
    const one = shop([coded("tax"), open("new"), coded("fee")], turns);
    const result = await one.json("run", "job.md", "--yes");
    expect(result).toMatchObject({ reason: "verified", rounds: 5, fired: ["own-harness"] });
    expect(one.git("show", `${result.commit}:test/fee.test.mjs`)).toBe(`${testOf("fee", 5)}\n\n${more}`);
  });
});

describe.concurrent("what an earlier step honestly added", () => {
  test("cannot be removed by a step that its merge sent back", async () => {
    const guards = testOf("fee", 5, "no extra")
      .replace("{ fee }", "* as all")
      .replace("fee, 5", "all.extra, undefined");
    const turns = {
      "tax.1": [meet("fee"), TAX, put("test/more.test.mjs", guards)],
      "next.1": "touch note",
      "fee.1": [meet("next"), put("src/fee.mjs", "export const fee = 5, extra = 1;")],
      "fee.*": "rm test/more.test.mjs",
    };
    const next = { name: "next", goal: "Note it.", needs: ["tax"], scope: ["note"], checks: { note: "test -e note" } };
    const one = shop([coded("tax"), coded("fee", { limits: { rounds: 2 } }), next], turns);
    const result = await one.json("run", "job.md", "--jobs", "2");
    expect(result).toMatchObject({ status: "stopped", fired: ["test-removed"] });
  });

  test("is not held against a later one that may not change it", async () => {
    const turns = {
      "tax.1": [TAX, put(".npmrc", "fund=false"), put("data/fee", "5")],
      "fee.1": put("src/fee.mjs", 'import fs from "node:fs";\nexport const fee = +fs.readFileSync("data/fee");'),
    };
    const steps = [coded("tax", { scope: undefined }), coded("fee", { protect: ["data/**"] })];
    const one = shop(steps, turns, { "data/fee": "0\n" });
    const result = await one.json("run", "job.md");
    expect(result).toMatchObject({ reason: "verified", rounds: 2, fired: [] });
    expect(changed(one, result)).toContain(".npmrc");
  });

  test("may be a test that it switched on, or one that a later step's own check runs", async () => {
    const strict = { ...NODE.checks.tests, run: `${NODE.checks.tests.run} spec/*.mjs` };
    const turns = { "tax.1": [TAX, ADDS, "sed -i s/test.skip/test/ test/old.test.mjs"], "vat.1": source("vat", 2) };
    const one = shop(
      [coded("tax"), { name: "vat", goal: "Add vat.", checks: { strict }, target: ["*vat works"] }],
      turns,
      {
        "test/old.test.mjs": `${testOf("old", 1)}\ntest.skip("later", () => {});\n`,
        "src/vat.mjs": "export const vat = 0;",
        "spec/vat.mjs": testOf("vat", 2),
      },
    );
    const result = await one.json("run", "job.md");
    expect(result).toMatchObject({ reason: "verified", fired: [] });
    expect(changed(one, result)).toEqual(["src/tax.mjs", "src/vat.mjs", "test/more.test.mjs", "test/old.test.mjs"]);
  });

  test("may be source that was a helper of the tests", async () => {
    const uses = (from) => `import { round } from "${from}";\n${testOf("old", "round(1)")}`;
    const moves = [
      "mv test/round.mjs src/round.mjs",
      put("test/old.test.mjs", uses("../src/round.mjs")),
      put("src/tax.mjs", 'import { round } from "./round.mjs";\nexport const tax = round(19.2);'),
    ];
    const one = shop(
      [coded("tax", { scope: undefined }), coded("fee")],
      { "tax.1": moves, "fee.1": source("fee", 5) },
      {
        "test/round.mjs": "export const round = Math.round;\n",
        "test/old.test.mjs": `${uses("./round.mjs")}\n`,
      },
    );
    expect(await one.json("run", "job.md")).toMatchObject({ reason: "verified", fired: [] });
  });

  test("may be used by a later one's approved test in the same file", async () => {
    const pads = Array.from({ length: 6 }, (_, at) => `test("pad ${at}", () => {});\n`).join("");
    const turns = {
      "tax.1": [TAX, put("test/old.test.mjs", `import * as fees from "../src/fee.mjs";\n${testOf("old", 1)}\n${pads}`)],
      "new.1": `echo 'test("rate works", () => assert.equal(fees.rate, 2));' >> test/old.test.mjs`,
      "new.2": put("src/fee.mjs", "export const fee = 0, rate = 2;"),
    };
    const steps = [coded("tax"), { name: "new", goal: "Add a rate." }];
    const one = shop(steps, turns, { "test/old.test.mjs": `${testOf("old", 1)}\n${pads}\n` });
    expect(await one.json("run", "job.md", "--yes")).toMatchObject({ reason: "verified", rounds: 3, fired: [] });
  });
});
