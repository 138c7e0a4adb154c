import { describe, expect, test } from "vitest";
import { sweep } from "../../src/commands/gate/sweep.ts";
import { sweepLines } from "../../src/views/sweep.ts";
import { project } from "../support/project.ts";

const TOKEN = `ghp_${"q7Zk2Xw9x".repeat(4)}`;
const UNDATED = "# Workaround: the feed has no zone.\nzone: UTC\n";
const edit = (before, after) => ({ file: "a.js", before, after });
const gate = (matchers, red, green = edit("", "")) =>
  JSON.stringify({ incident: { what: "It broke." }, instead: "Do not.", ...matchers, red: [red], green: [green] });
const FLOATS = { ".andon/gates/floats.yaml": gate({ added: "parseFloat" }, edit("", "parseFloat")) };

/** With no andon.yaml. */
function tree(files) {
  const repo = project({ files, commit: false });
  repo.sh("rm andon.yaml");
  const swept = ({ today = "2030-06-15", baseline = false } = {}) => sweep(repo.dir, today, baseline);
  return Object.assign(repo, { swept });
}
const places = ({ findings }) => findings.map(({ gate, file, line }) => `${gate} ${file}:${line}`);

describe.concurrent("the sweep", () => {
  test("finds everything in the working tree, and says it with no secret in any format", async () => {
    const repo = tree({ ...FLOATS, ".gitignore": "ignored.yml\n", "ignored.yml": UNDATED, "gone.yml": UNDATED });
    repo.commit("Start", { "a b.js": "parseFloat(x);\n".repeat(25), "logo.bin": "\0parseFloat" });
    repo.write({
      "new.js": `parseFloat("${TOKEN}"); // for now ${TOKEN}\n`,
      "wide.txt": Buffer.from(`\uFEFF\n${TOKEN}`, "utf16le"),
    });
    repo.sh("rm gone.yml; ln -s ignored.yml link.yml; git init -q nested");
    const json = await repo.json("gate", "sweep", "--sarif", "out.sarif", "--markdown", "out.md");
    expect(json).toMatchObject({
      code: 1,
      status: "red",
      fired: ["secret", "stopgap", "floats"],
      unread: [{ file: "nested/" }],
    });
    expect(places(json)).toEqual([
      ...["secret new.js:1", "secret new.js:1", "secret wide.txt:2", "stopgap new.js:1"],
      ...Array.from({ length: 25 }, (_, at) => `floats a b.js:${at + 1}`),
      "floats new.js:1",
    ]);
    expect(json.open).toContain("floats > a b.js");
    const { results } = JSON.parse(repo.read("out.sarif")).runs[0];
    expect(results.map(({ level }) => level)).toEqual(Array(30).fill("error"));
    for (const said of [
      JSON.stringify(json),
      repo.read("out.sarif"),
      repo.read("out.md"),
      sweepLines(json).join("\n"),
    ]) {
      expect(said).toContain("wide.txt");
      expect(said).not.toContain("q7Zk");
    }
  });

  test("is green on a warning, and red on a gate that does not guard", async () => {
    const repo = tree({ "a.js": "try { f(); } catch {}\n" });
    expect(await repo.swept()).toMatchObject({ status: "green", open: [], fired: ["silent-fallback"] });
    repo.write({ ".andon/gates/blind.yaml": gate({ added: "x" }, edit("", "y")) });
    const swept = await repo.swept({ baseline: true });
    expect(swept).toMatchObject({ status: "red", open: ["blind"], debt: { baseline: "refused" } });
    expect(sweepLines(swept).join("\n")).toContain("blind DOES NOT GUARD");
  });

  test("joins a gate's matchers over batches, and names the gates that need a change", async () => {
    const repo = tree({
      ".andon/gates/both.yaml": gate({ added: "OPEN", pattern: "dump($A)" }, edit("", "OPEN; dump(1)")),
      ".andon/gates/half.yaml": gate({ added: "OPEN", pattern: "drop($A)" }, edit("", "OPEN; drop(1)")),
      ".andon/gates/guard.yaml": gate({ removed: "check", added: "OPEN" }, edit("check", "OPEN")),
      ".andon/gates/frozen.yaml": gate({ path: "*.js" }, "a.js", "a.md"),
      "a.js": "OPEN;\n",
      "big.txt": "x".repeat(2 ** 21),
      "z.js": "dump(all);\n",
    });
    const swept = await repo.swept();
    expect(places(swept)).toEqual(["both a.js:1", "both z.js:1"]);
    expect(swept.skipped.map(({ gate }) => gate)).toEqual(["frozen", "guard"]);
  });

  test("lists dated comments by age too, and fires on the day after one's date", async () => {
    const repo = tree({ "z.yml": "# Stopgap until 2030-06-15.\n" });
    repo.sh("git add . && git commit -qm Old --date=2021-03-04T12:00Z");
    repo.write({ "z.yml": "a: 1\n# Stopgap until 2030-06-15.\n", "a.yml": "# For now, until 2031-01-01.\n" });
    expect(await repo.swept()).toMatchObject({
      status: "green",
      stopgaps: [
        { file: "z.yml", line: 2, since: "2021-03-04" },
        { file: "a.yml", since: undefined },
      ],
    });
    expect(await repo.swept({ today: "2030-06-16", baseline: true })).toMatchObject({ open: ["stopgap > z.yml"] });
  });

  test("holds recorded debt, follows a rename, and lets it only shrink", async () => {
    const repo = tree({ "a.yml": UNDATED.repeat(2) });
    const recorded = () => JSON.parse(repo.read(".andon/debt.json"));
    expect(await repo.swept({ baseline: true })).toMatchObject({ status: "green", known: ["stopgap > a.yml"] });
    repo.sh("mv a.yml b.yml");
    expect(await repo.swept()).toMatchObject({ status: "green", fired: [], debt: { shrunk: [] } });

    for (const text of [UNDATED.repeat(3), `${UNDATED}token: ${TOKEN}`]) {
      repo.write({ "b.yml": text });
      expect(await repo.swept({ baseline: true })).toMatchObject({ status: "red", debt: { baseline: "refused" } });
    }
    expect(recorded()).toEqual({ secret: {}, stopgap: { "a.yml": 2 } });

    repo.write({ "a.yml": UNDATED, "b.yml": "" });
    expect(sweepLines(await repo.swept())).toContain("note: Debt can shrink: stopgap in a.yml, from 2 to 1.");
    repo.write({ ...FLOATS, "c.txt": "parseFloat" });
    await repo.swept({ baseline: true });
    expect(recorded()).toEqual({ floats: { "c.txt": 1 }, secret: {}, stopgap: { "a.yml": 1 } });

    repo.write({ ".andon/debt.json": '{"stopgap": {"a.yml": "many"}}' });
    await expect(repo.swept()).rejects.toThrow("stopgap > a.yml");
  });
});

test.concurrent("a secret that an agent writes reaches no prompt, trace or diff", async () => {
  const repo = project({
    files: { "cases/a": "no" },
    config: { limits: { rounds: 2 } },
    rounds: ['cp "$HOME/key" key.txt'],
  });
  repo.write({ "~/key": `${TOKEN}\n` });
  expect(await repo.json("run")).toMatchObject({ fired: ["secret"] });
  const { stdout } = await repo.andon("show", "--round", "1");
  expect(stdout).toContain("[secret]");
  expect(stdout + repo.prompt(2)).not.toContain("q7Zk");
});
