import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { proofOf, requiringProof } from "../../src/core/proof/count.ts";
import { play, unloadable } from "../core/world.ts";
import { ANDON, CASES, fix, project } from "../support/project.ts";

const names = (ids) => ids.map((id) => id.replace("tests > ", ""));

describe("the count", () => {
  test("a run proves what was red at its base, and not what the agent broke and mended", () => {
    const { proof } = play({ a: "-", b: "+" }, [
      { a: "+", b: "-" },
      { a: "+", b: "+", mine: "+" },
    ]).state;
    expect([names(proof.proved), names(proof.unwitnessed)]).toEqual([["a"], ["b", "mine"]]);
  });

  test("a case that only a load failure hid is proved once it has failed by itself", () => {
    const inFile = (status) => ({ status, group: "cart" });
    const { proof } = play({ cart: unloadable("cart") }, [
      { a: inFile("fail"), b: inFile("pass") },
      { a: inFile("pass"), b: inFile("pass") },
    ]).state;
    expect([names(proof.proved), names(proof.unwitnessed)]).toEqual([["a"], ["b"]]);
  });

  test("a target that passes vacuously is named, and not proved", () => {
    const { proof, outcome } = play({ a: "-" }, [{ a: { status: "pass", vacuous: "its list is empty" } }]).state;
    expect(proof.proved).toEqual([]);
    expect(outcome.notProved).toContain("tests > a passes, but its list is empty");
  });

  test("a task whose own checks all count as prose is refused, and is never already green", () => {
    const world = play({ a: { status: "skip", basis: "prose" } }, [{}], { goal: "Be kind.", own: ["tests"] });
    expect(world.ending).toBe("error contract");
  });

  test("no case is counted twice, none that is red or judged is proved, and `require` leaves none unwitnessed", () => {
    const some = fc.record({
      status: fc.constantFrom("pass", "fail", "skip"),
      basis: fc.constantFrom(undefined, undefined, "judged", "prose"),
      witnessed: fc.constantFrom(undefined, true),
      vacuous: fc.constantFrom(undefined, "empty"),
      isSeen: fc.boolean(),
    });
    const holds = (list) => {
      const cases = list.map((item, at) => ({ ...item, id: String(at), check: "c" }));
      const seen = new Set(cases.filter(({ isSeen }) => isSeen).map(({ id }) => id));
      const proof = proofOf(cases, seen);
      const all = Object.values(proof).flat();
      expect(new Set(all).size).toBe(all.length);
      for (const id of proof.proved)
        expect(cases[id]).toMatchObject({ status: "pass", basis: undefined, vacuous: undefined });
      expect(proofOf(requiringProof(cases, seen), seen)).toEqual({ ...proof, unwitnessed: [] });
    };
    fc.assert(fc.property(fc.array(some), holds), { seed: 7 });
  });
});

describe.concurrent("in a repository", () => {
  const files = { "cases/a": "no\n", "cases/b": "ok\n" };

  test("every verdict prints the line, and prose is told to the agent and never passes", async () => {
    const p = project({
      files,
      config: { checks: { tests: CASES, feel: { prose: "It feels fast." } } },
      rounds: [fix("a")],
    });
    const line = "proof: 1 proved, 1 unwitnessed, 0 judged, 1 prose";
    expect((await p.andon("run")).stdout).toContain(line);
    expect(p.prompt(1)).toContain("It feels fast.");
    p.git("checkout", "--quiet", "-b", "work");
    await p.andon("accept");
    expect(p.git("log", "-1")).toContain(line);
    expect((await p.andon("check", "--base", "main")).stdout).toContain(line);
    const { stdout } = await p.andon("check");
    expect(stdout).toMatch(/0 proved, 2 unwitnessed, 0 judged, 1 prose\n.*in prose, which nothing measures: feel/);
  });

  test("`require: proved` takes a case that was red at the base, and no run is paid to witness another", async () => {
    const p = project({ files, config: { checks: { tests: { ...CASES, require: "proved" } } }, rounds: [fix("a")] });
    expect((await p.json("check")).open).toEqual(["tests > a", "tests > b"]);
    expect(await p.json("run")).toMatchObject({ code: 2, message: expect.stringContaining("tests > b"), rounds: 0 });
    expect(await p.json("run", "--target", "*a")).toMatchObject({
      code: 0,
      proof: { proved: ["tests > a"] },
      known: ["tests > b"],
    });
  });

  test("a run stops once all that is open lacks only a witness, and not while a list is empty", async () => {
    const list = { run: "cat data", ensure: { positive: "output.all(n, n > 0)" }, require: "proved" };
    const p = project({ config: { checks: { list } }, rounds: ["echo [] > data", "echo [1] > data"] });
    expect(await p.json("run")).toMatchObject({
      status: "stopped",
      rounds: 2,
      message: expect.stringContaining("list > positive"),
      hint: expect.stringContaining("`counter`"),
    });
  });

  test("a task with only prose has tests written first, and a step's own check counts in the whole", async () => {
    const steps = "steps: [{name: one, checks: {made: test -e made}}, {name: two, target: '*a'}]";
    const tasks = {
      "prose.md": "---\nchecks: {feel: {prose: Be fast.}}\n---\n",
      "steps.md": `---\n${steps}\n---\nDo it.\n`,
    };
    const p = project({
      files: { ...files, ...tasks },
      rounds: [`case $ANDON_STEP in one) touch made;; two) ${fix("a")};; esac`],
    });
    expect(await p.json("run", "prose.md", "--rounds", "1")).toMatchObject({ status: "stopped" });
    expect(p.prompt(1)).toMatch(/Be fast\.[\s\S]*tests only/);
    expect((await p.json("run", "steps.md")).proof.proved.sort()).toEqual(["made", "tests > a"]);
  });

  test("a specification behind a link is refused, since only the link would be pinned", async () => {
    const p = project({
      files: { "src/loose.json": "{}" },
      config: { checks: { fits: { run: "echo {}", schema: "spec.json" } } },
    });
    p.sh("ln -s src/loose.json spec.json");
    expect((await p.json("check")).message).toContain("goes through a link");
  });

  test("a contract loads the code of the specifications that it has, and no other", async () => {
    const spy = 'process.on("exit", () => console.error(Object.keys(require.cache).join("\\n")));';
    const signs = {
      postconditions: "is not valid CEL",
      schema: "must NOT have unevaluated",
      closure: "earlier rules are left out",
      lean: "trusts compiled code",
      judge: "a text that pleads",
    };
    function kindsIn(chunks) {
      const text = chunks.map((file) => fs.readFileSync(file, "utf8")).join("\n");
      return Object.keys(signs).filter((kind) => text.includes(signs[kind]));
    }
    const dist = path.dirname(ANDON);
    const built = fs.readdirSync(dist).filter((name) => name.endsWith(".js"));
    expect(kindsIn(built.map((name) => path.join(dist, name)))).toEqual(Object.keys(signs));
    async function loadedBy(checks) {
      const p = project({ files: { "~/spy.cjs": spy }, config: { checks } });
      const { stderr } = await p.andon("check", { env: { NODE_OPTIONS: `--require ${p.path("~/spy.cjs")}` } });
      const chunks = stderr.split("\n").filter((file) => /dist.*\.js$/.test(file));
      return kindsIn(chunks);
    }
    expect(await loadedBy({ bare: "true" })).toEqual([]);
    expect(await loadedBy({ one: { run: "echo 1", ensure: { one: "output == 1" } } })).toEqual(["postconditions"]);
  });

  test("a second reader that decides nothing does not hold up verified work by its silence", async () => {
    const review = { of: "change", agent: { command: "exit 1" } };
    const p = project({ files, config: { checks: { tests: CASES, review } }, rounds: [fix("a")] });
    const run = await p.json("run");
    expect(run).toMatchObject({ status: "done", proof: { judged: [], prose: ["review"] } });
    expect(run.notProved.join()).toContain("could not check");
  });

  test("a check is of one kind", async () => {
    const p = project({ config: { checks: { mixed: { prose: "Nice.", run: "true" } } } });
    expect((await p.json("check")).message).toMatch(/andon\.yaml:\d+: checks\.mixed\.run does not go with `prose`/);
  });
});

test("a test that passes only since an approved change to it is not proved", async () => {
  const files = { "test/one.sh": "false\n", "test/two.sh": "test -e mended\n" };
  const config = { checks: { one: "sh test/one.sh", two: "sh test/two.sh" } };
  const rounds = ['touch mended; echo true > test/one.sh; echo "The test was wrong." > "$ANDON_ASK"'];
  const shop = project({ files, config, rounds });
  expect(await shop.json("run")).toMatchObject({ reason: "approval" });
  expect(await shop.json("approve")).toMatchObject({
    status: "done",
    proof: { proved: ["two"], unwitnessed: ["one"] },
  });
});

describe.concurrent("`require: proved`, on a test that passes only since an approved change to it,", () => {
  async function approved(...args) {
    const files = { "test/one.sh": "false\n", "test/two.sh": "test -e mended\n" };
    const checks = { one: { run: "sh test/one.sh", require: "proved" }, two: "sh test/two.sh" };
    const rounds = ['touch mended; echo true > test/one.sh; echo "The test was wrong." > "$ANDON_ASK"'];
    const shop = project({ files, config: { checks, limits: { confirm: "1m" } }, rounds });
    await shop.json("run", ...args);
    return shop.json("approve");
  }

  test("keeps a target open, and pays for no further round", async () => {
    const message = expect.stringContaining("one is red, and no work on the code can change that");
    expect(await approved()).toMatchObject({ status: "stopped", rounds: 1, open: ["one"], message });
  });

  test("leaves a known failure as one, and blames no agent", async () => {
    const notProved = expect.arrayContaining([expect.stringMatching(/known failure.*: one$/)]);
    expect(await approved("--target", "two")).toMatchObject({ status: "done", rounds: 1, notProved });
  });
});

test("on a branch, a test that passes only since an approved change to it is not proved", async () => {
  const files = { "test/one.sh": "false\n", "test/two.sh": "test -e mended\n" };
  const shop = project({ files, config: { checks: { one: "sh test/one.sh", two: "sh test/two.sh" } } });
  shop.write({ "test/one.sh": "true\n", mended: "" });
  expect(await shop.json("check", "--base", "HEAD", "--approve-harness")).toMatchObject({
    status: "green",
    proof: { proved: ["two"], unwitnessed: ["one"] },
  });
});
