// What a run reads, and what it does side by side. Order is shown by commands that wait for each other.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { onlyInstalls } from "../../src/workspace/manifests.ts";
import { CASES, fix, isAlive, pause, project, until } from "../support/project.ts";

const files = { "cases/cart": "bad\n", "cases/tax": "ok\n" };
const note = (text) => `echo "${text}" >> "$HOME/log"`;
const logOf = (shop) => shop.read("~/log")?.trimEnd().split("\n") ?? [];
const agentsTree = (shop) =>
  shop
    .checkouts()
    .find(({ role }) => role === "agent")
    ?.dir.concat("/tree");

describe("one round on a suite that is slower than `confirm`", () => {
  const run = `${note("whole")}; ${CASES.run}`;
  const only = `${note("$*")}; ${CASES.run}`;
  const base = ["whole", ...Array(5).fill("cart"), "agent"];
  test.for([
    ["reads it whole twice", { only }, [], [...base, "whole", "cart"]],
    ["three times where a test is added", { only }, ["added"], [...base, "whole", "whole", "cart", "cart"]],
    ["four times without `only`", {}, [], ["whole", "whole", "agent", "whole", "whole"]],
  ])("%s", async ([, keys, added, log]) => {
    const config = { checks: { tests: { ...CASES, run, ...keys } }, protect: ["cases/added"] };
    const shop = project({ files, config, rounds: [[note("agent"), fix("cart", ...added)]] });
    expect(await shop.json("run")).toMatchObject({ reason: "verified", rounds: 1 });
    expect(logOf(shop)).toEqual(log);
  });

  test("repeats it whole where the target passes only after its neighbours", async () => {
    const lonely = `${note("alone")}; printf '1..1\\nnot ok 1 - cart\\n'; false`;
    const config = { checks: { tests: { ...CASES, run, only: lonely } } };
    const shop = project({ files, config, rounds: [[note("agent"), fix("cart")]] });
    const notProved = expect.arrayContaining(["tests > cart passes with its whole check, and never alone"]);
    expect(await shop.json("run")).toMatchObject({ reason: "verified", rounds: 1, flaky: [], notProved });
    expect(logOf(shop).slice(6)).toEqual(["agent", "whole", ...Array(10).fill("alone"), "whole"]);
  });
});

test.for([
  ["their files, each once", ["api/a.test.js > x", "api/a.test.js > y", "api/t/b.js > z"], "a.test.js t/b.js"],
  ["nothing, where one has no file", ["api/a.test.js > x", "a suite > y"], ""],
  ["nothing, where a name would not survive the shell", ["api/a.test.js > x", "api/[id].js > y"], ""],
  ["nothing, where a file lies outside the check's folder", ["top.js > x"], ""],
])("`$ANDON_FILES` holds %s", async ([, cases, expected]) => {
  const tests = cases.map((id) => id.split(" > ")).map(([file, name]) => ({ name, status: "failed", file }));
  const report = {
    results: { tests: tests.map(({ file, ...rest }) => ({ ...rest, filePath: path.join("..", file) })) },
  };
  const run = 'cat "$HOME/report" > "$ANDON_REPORT"; false';
  const sources = ["api/a.test.js", "api/t/b.js", "api/[id].js", "top.js"].map((file) => [file, ""]);
  const shop = project({
    files: { ...Object.fromEntries(sources), "~/report": JSON.stringify(report) },
    config: { checks: { tests: { dir: "api", run, only: `${note("[$ANDON_FILES]")}; ${run}`, report: "ctrf" } } },
  });
  expect((await shop.json("check")).open).toEqual(cases.map((id) => `tests > ${id}`));
  expect(logOf(shop)).toEqual(Array(5).fill(`[${expected}]`));
});

describe("the agent's checkout", () => {
  const checks = { tests: { ...CASES, run: `${pause("base")}; ${note("read")}; ${CASES.run}` } };

  test("is laid while the base is read, and set up only after that", async () => {
    const shop = project({ files, config: { checks, setup: note("setup") }, rounds: [fix("cart")] });
    const ran = shop.json("run");
    await shop.reached("base");
    await until(() => fs.existsSync(`${agentsTree(shop)}/.git/index`));
    shop.release("base");
    expect(await ran).toMatchObject({ reason: "verified" });
    expect(logOf(shop)).toEqual(["setup", "read", "read", "setup", "read", "read"]);
  });

  /** Only the agent's `setup` waits. */
  const setup = `${note("setup")}; if grep -q '"role":"agent"' ../note.json; then ${pause("setup")}; fi`;
  const parallel = { checks, setup, parallel: true, sandbox: "off" };

  test("is set up meanwhile too, and once, where the contract is `parallel`", async () => {
    const shop = project({ files, config: parallel, rounds: [fix("cart")] });
    const ran = shop.json("run");
    await Promise.all([shop.reached("base"), shop.reached("setup")]);
    for (const name of ["base", "setup"]) shop.release(name);
    expect(await ran).toMatchObject({ reason: "verified" });
    expect(logOf(shop)).toEqual(["setup", "setup", "read", "read", "read", "read"]);
  });

  test("is set up meanwhile where `setup` only installs packages", async () => {
    const shop = project({ files, config: { checks, setup: "mkdir made" }, rounds: [fix("cart")] });
    const ran = shop.json("run");
    await shop.reached("base");
    await until(() => fs.existsSync(`${agentsTree(shop)}/made`));
    shop.release("base");
    expect(await ran).toMatchObject({ reason: "verified" });
  });

  test.each([
    ["npm ci", true],
    ["npm ci --ignore-scripts && npm rebuild --workspaces=false\n", true],
    ["(cd web && (pnpm install || pnpm install --ignore-scripts)) && (cd api && go mod download)", true],
    ["python3 -m venv --clear .venv && .venv/bin/python -m pip install --quiet 'pytest>=8'", true],
    ["npm ci && npm run db:reset", false],
    ["npm ci & ./reset", false],
    ["npm ci | ./reset", false],
    ["npm install $(./reset)", false],
    ["npm install -g .", false],
    ["uv pip install --system -e .", false],
    ["cd /srv/shop && npm ci", false],
    ["cd ../other && npm ci", false],
    ["npm init", false],
    ["yarn install", false],
  ])("whether %j only installs", (line, expected) => expect(onlyInstalls(line)).toBe(expected));

  test("has its `setup` ended, and not taken for finished, by a run that needs no round", async () => {
    const shop = project({ files: { "cases/tax": "ok\n" }, config: parallel });
    const ran = shop.json("run");
    const pid = await shop.reached("setup");
    shop.release("base");
    expect(await ran).toMatchObject({ reason: "already-green" });
    expect(isAlive(pid)).toBe(false);
    const agents = shop.checkouts().filter(({ role }) => role === "agent");
    expect(agents.map(({ busy, prepared }) => ({ busy, prepared }))).toEqual([{ busy: false }]);
  });

  test("is set up anew when a run that was killed in its `setup` is resumed", async () => {
    const shop = project({ files, config: parallel, rounds: [fix("cart")] });
    const { child, ended } = shop.start("run");
    const [, pid] = await Promise.all([shop.reached("base"), shop.reached("setup")]);
    child.kill("SIGKILL");
    await ended;
    fs.rmSync(shop.path("~/setup.reached"));
    const resumed = shop.json("resume");
    await shop.reached("setup");
    expect(isAlive(pid)).toBe(false);
    for (const name of ["base", "setup"]) shop.release(name);
    expect(await resumed).toMatchObject({ reason: "verified", rounds: 1 });
    expect(shop.checkouts()).toHaveLength(2);
  });
});

describe("checks with `parallel`", () => {
  const beside = (run) => ({ run, parallel: true });
  const waitFor = (word) => `until grep -qx ${word} "$HOME/log"; do sleep 0.05; done`;

  test("run beside their neighbours, keep their reports and their order, and leave the others their turn", async () => {
    const report = (name) => `printf '1..1\\nok 1 - ${name}\\n' > "$ANDON_REPORT"`;
    const checks = {
      first: note("first"),
      // The end of `quick` must end neither this one nor its report.
      slow: {
        ...beside([report("a"), note("began"), waitFor("quick"), "sleep 0.5", note("slow")].join("; ")),
        report: "tap",
      },
      quick: { ...beside([waitFor("began"), report("b"), note("quick")].join("; ")), report: "tap" },
      alone: note("alone"),
      last: beside(note("last")),
    };
    const shop = project({ config: { checks } });
    const { status, cases } = await shop.json("check");
    expect(status).toBe("green");
    expect(logOf(shop)).toEqual(["first", "began", "quick", "slow", "alone", "last"]);
    expect(cases.map(({ id }) => id)).toEqual(["first", "slow > a", "quick > b", "alone", "last"]);
  });

  test("take turns where their `coverage` could be one file, and only there", async () => {
    const writing = (file, line, ...then) => ({
      ...beside(
        [
          `mkdir -p out; printf 'SF:sum.js\\nDA:1,${+(line === 1)}\\nDA:2,${+(line === 2)}\\nend_of_record\\n' > ${file}`,
          ...then,
        ].join("; "),
      ),
      coverage: file,
    });
    const checks = {
      one: writing("out/lcov.info", 1, "sleep 1"),
      two: writing("out/lcov.info", 2, note("two"), waitFor("apart"), "sleep 1"),
      apart: writing("out/other.info", 0, waitFor("two"), note("apart")),
    };
    const shop = project({ files: { ".gitignore": "out\n" }, config: { checks } });
    const base = shop.git("rev-parse", "HEAD");
    shop.commit("Add code", { "sum.js": "one();\ntwo();\n" });
    expect(await shop.json("check", "--base", base)).toMatchObject({ status: "green", survey: { untested: [] } });
  });

  test("end together where one is killed from outside", async () => {
    const checks = { one: beside(pause("one")), other: beside(pause("other")) };
    const shop = project({ config: { checks, sandbox: "off" } });
    const ran = shop.json("check");
    const [one, other] = await Promise.all([shop.reached("one"), shop.reached("other")]);
    process.kill(one, "SIGKILL");
    expect(await ran).toMatchObject({ code: 2, reason: "machine" });
    expect(isAlive(other)).toBe(false);
  });

  test.for([
    [{ run: "true", report: "junit", from: "*.xml" }, "has `parallel` beside `from`"],
    [{ run: "true", generates: "api.md" }, "does not go with `generates`"],
  ])("share no file that andon reads: %j", async ([keys, message]) => {
    const shop = project({ config: { checks: { one: { ...keys, parallel: true } } } });
    expect(await shop.json("check")).toMatchObject({ reason: "contract", message: expect.stringContaining(message) });
  });
});

test("compiled code is kept only where andon has a home, and rubbish in its place changes no answer", async () => {
  const shop = project({ files });
  const kept = path.join(shop.env.ANDON_HOME, "compiled");
  expect(await shop.json("show")).toMatchObject({ code: 2, reason: "usage" });
  expect(fs.existsSync(shop.env.ANDON_HOME)).toBe(false);
  const { open } = await shop.json("check");
  const names = fs.readdirSync(kept);
  expect(names.length).toBeGreaterThan(0);
  for (const name of names) fs.writeFileSync(path.join(kept, name), "rubbish");
  expect(await shop.json("check")).toMatchObject({ code: 1, open });
  expect(names.filter((name) => shop.read(path.join(kept, name)) === "rubbish")).toEqual([]);
});

test("old compiled code is removed, and nothing else in its folder", async () => {
  const shop = project({ files });
  const kept = path.join(shop.env.ANDON_HOME, "compiled");
  const old = ["notes.txt", "common-v20.1.0-x64-100-1700000000000.5"].map((name) => path.join(kept, name));
  fs.mkdirSync(kept, { recursive: true });
  for (const file of old) {
    fs.writeFileSync(file, "");
    fs.utimesSync(file, 0, 0);
  }
  await shop.json("check");
  expect(old.map((file) => fs.existsSync(file))).toEqual([true, false]);
});
