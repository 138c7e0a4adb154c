// Gate files: what loads, what is said of the rest, and what the matchers fire on.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { stringify } from "yaml";
import { rulesIn } from "../../src/contract/rules.ts";
import { enforce } from "../../src/gates/enforce.ts";
import { fileOf } from "../../src/gates/prove.ts";
import { MOST_PARSED } from "../../src/syntax/source.ts";
import { scriptRunner } from "../../src/workspace/script.ts";
import { isAlive, until } from "../support/project.ts";

const lesson = { incident: { what: "It broke" }, instead: "Do not." };
const adding = (after, file = "src/a.js") => ({ file, after });
const floats = { ...lesson, added: "parseFloat", red: [adding("parseFloat(a)")], green: [adding("parseInt(a)")] };
const migrate = { ...lesson, command: { program: "migrate" }, red: ["migrate"], green: ["ls"] };

function folder(files = {}) {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), "andon-gates-"));
  onTestFinished(() => fs.rmSync(dir, { recursive: true }));
  for (const [name, value] of Object.entries(files)) {
    const file = path.join(dir, name === "andon.yaml" ? "" : ".andon/gates", name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, typeof value === "string" ? value : stringify(value, { aliasDuplicateObjects: false }));
  }
  return dir;
}
const load = (files) => rulesIn(folder(files), "");
const said = ({ broken }) => broken.map(({ gate, message, hint }) => `${gate}: ${message} ${hint}`).join("\n");

describe("loading", () => {
  test.for([
    ["bad YAML", "tier: [\n", /x.yaml:\d/],
    ["a misspelt key", { ...floats, adedd: "a" }, /Did you mean "added"/],
    ["no matcher", { ...lesson, files: "src" }, /has no matcher/],
    ["an empty list", { ...floats, path: [] }, /path is an empty list/],
    ["a bad expression", { ...floats, added: "parseFloat(" }, /x.yaml:4: added is no regular.*Unterminated group/],
    ["an expression over two lines", { ...floats, added: "parseFloat\n" }, /holds a line break/],
    ["files beside path", { ...lesson, path: "db", files: "src" }, /files has no effect.*narrow `path`/],
    ["files beside command", { ...migrate, files: "src" }, /files has no effect.*use `path`/],
    ["command beside added", { ...floats, ...migrate }, /Make two gates/],
    ["a text for added", { ...floats, green: ["parseInt(a)"] }, /green example 1 .* must be \{file, before, after\}/],
    ["an edit for command", { ...migrate, green: [adding("a")] }, /must be a command line/],
    ["no green example", { ...floats, green: [] }, /no green example/],
    ["a green example that fires", { ...migrate, green: ["sudo migrate"] }, /\(sudo migrate\) fires/],
    ["a red example outside files", { ...floats, files: "lib" }, /not within `files`/],
    ["one silent matcher of two", { ...floats, removed: "guard" }, /`removed` finds nothing/],
    ["a pattern of two nodes", { ...floats, pattern: "a(); b();" }, /not valid in javascript/],
    ["a pattern on prose", { ...floats, pattern: "a()", red: adding("parseFloat", "a.md") }, /reads only/],
    ["a missing script", { ...floats, run: "./gone.sh" }, /exited with 127/],
    ["endless backtracking", { ...floats, added: "^(a+)+$", red: adding(`${"a".repeat(60)}!`) }, /took over \d+ ms/],
  ])("%s is said, and silences no other gate", async ([, gate, message]) => {
    const rules = await load({ "x.yaml": gate, "y.yaml": migrate });
    expect(said(rules)).toMatch(message);
    expect([rules.broken.map(({ gate }) => gate), rules.own.map(({ name }) => name)]).toEqual([["x"], ["y"]]);
  });

  test("a date stays as it is spelt, in a file saved on Windows", async () => {
    const dates = ["2026-03-02", "2.3.2026", "03/02/26", "March 2, 2026", "2026"];
    const saved = (date) =>
      `\uFEFF${stringify({ ...migrate, incident: { what: "a", date } }).replaceAll("\n", "\r\n")}`;
    const { own } = await load(Object.fromEntries(dates.map((date, at) => [`${at}.YML`, saved(date)])));
    expect(own.map(({ incident }) => incident.date)).toEqual(dates);
  });

  test("files that cannot be gates are named, and scripts, notes and backups are not", async () => {
    const bad = ["Secret.yaml", "a b.yaml", "a.yml", "b.json", "c.yaml.txt", "db/d.yaml"];
    const fine = ["a.yaml", "größe.yaml", "a.yaml~", "README.md"];
    const dir = folder({ ...Object.fromEntries([...bad, ...fine].map((name) => [name, migrate])), "e.sh": "exit 0" });
    fs.symlinkSync("nowhere", `${dir}/.andon/gates/link.yaml`);
    const rules = await rulesIn(dir, "");
    expect(rules.own.map(({ name }) => name)).toEqual(["a", "größe"]);
    expect(rules.broken.map(({ gate }) => gate).sort()).toEqual([...bad, "link"]);
    expect(said(rules)).toMatch(
      /taken by a built-in.*taken by .andon\/gates\/a.yaml.*Move it to .andon\/gates\/c.yaml\./s,
    );
  });

  test.for([
    ["gates: {Mine: off}", /^$/],
    ["setpu: x\nGates:\n  mine: OFF\n", /^$/],
    ["checks: {a: [\ngates:\n  # why\n  mine: off\nsetup: !x\n", /^$/],
    ["gates:\n  mine: off\n  supression: warn", /andon.yaml:3: gates.supression names no gate.*"suppression"/],
    ["gates: {scope: of, mine: off}", /gates.scope cannot be "of"/],
  ])("the tiers in %j hold", async ([config, message]) => {
    const rules = await load({ "andon.yaml": config, "mine.yaml": migrate });
    expect(rules.tiers).toEqual({ mine: "off" });
    expect(said(rules)).toMatch(message);
  });

  test.for(["gate: {scope: off}", "gates: [scope]", "gates: {scope: off"])("%j is not passed over", async (config) => {
    expect(said(await load({ "andon.yaml": config }))).toMatch(/^andon.yaml: andon.yaml:1/);
  });
});

describe("matchers", () => {
  async function judge(matchers, edits, runScript) {
    const rules = {
      project: "",
      tiers: {},
      broken: [],
      own: [{ name: "mine", tier: "block", ...lesson, ...matchers }],
    };
    const subject = { place: "round", root: "/repo", files: [edits].flat().map(fileOf) };
    const { fired, unread } = await enforce(rules, subject, runScript);
    const { evidence = [], files } = fired.find(({ gate }) => gate === "mine") ?? {};
    return { evidence, files, unread, places: evidence.map(({ file, line }) => (line ? `${file}:${line}` : file)) };
  }

  test("path takes folders, ./ and exceptions", async () => {
    const edits = ["db/.a", "db/x/b.sql", "db/keep/c", "dbx/d"].map((file) => ({ file, before: "" }));
    expect((await judge({ path: ["./db/", "!db/keep"] }, edits)).places).toEqual(["db/.a", "db/x/b.sql"]);
  });

  test.for([
    ["a new line", { added: ["(?i)^FOO$"] }, [{ file: "a", before: "x\n", after: "x\r\nfoo\r\n" }], ["a:2"]],
    ["a second copy", { added: ["foo"] }, [{ file: "a", before: "foo\n", after: "foo\nfoo\n" }], ["a:2"]],
    ["a moved line", { added: ["foo"] }, [{ file: "a", before: "foo" }, adding("  foo", "b")], []],
    ["the end of a file", { added: ["^$"] }, [adding("x\n")], []],
    ["a deleted file", { removed: ["foo"] }, [{ file: "a", before: "x\nfoo" }], ["a:2"]],
    ["a file outside files", { added: ["foo"], files: ["!docs"] }, [adding("foo", "docs/a")], []],
    ["half of a pair", { added: ["foo"], removed: ["bar"] }, [adding("foo")], []],
    [
      "a pair",
      { added: ["foo"], removed: ["bar"] },
      [adding("foo", "a"), { file: "b", before: "bar" }],
      ["a:1", "b:1"],
    ],
  ])("lines: %s", async ([, matchers, edits, places]) => {
    expect((await judge(matchers, edits)).places).toEqual(places);
  });

  test("evidence quotes no secret", async () => {
    const token = ["ghp", "Zq8Lm3Xv9Rt2Wb7Nc4Kd6Hs1Jf5Gp0YaEuIo"].join("_");
    const { evidence } = await judge({ added: ["login"], pattern: ["login($A)"] }, adding(`login("${token}");`));
    expect(evidence).toHaveLength(2);
    expect(JSON.stringify(evidence)).not.toContain(token.slice(4, 20));
  });

  const CALLS = {
    "a.js": "// log.drop(0)\nlog.drop(1);",
    "a.ts": "const a: string = 'log.drop(0)';\nlog.drop(a as never);",
    "a.tsx": "const a =\n<b>{log.drop(1)}</b>;",
    "a.py": "# log.drop(0)\nlog.drop(1)",
    "a.go": "package a\nfunc f() { log.drop(1) }",
    "a.rs": "fn f() {\nlog.drop(1); }",
    "A.java": "class A {\nvoid f() { log.drop(1); } }",
  };

  test("a pattern fires in each language, beside one that is valid in none or in another", async () => {
    const pattern = ["log; drop;", { context: "fn f() { $A! }", selector: "macro_invocation" }, "log.drop($A)"];
    const edits = Object.entries(CALLS).map(([file, text]) => adding(text, file));
    expect((await judge({ pattern }, edits)).places).toEqual(Object.keys(CALLS).map((file) => `${file}:2`));
  });

  test("a pattern lets old matches be, and names what it could not read", async () => {
    const edits = [
      { file: "old.js", before: "log.drop(1);", after: "a();\nlog.drop(\n  1\n);" },
      adding(`log.drop(2);${" ".repeat(MOST_PARSED)}`, "big.js"),
      adding("if (log.drop {", "bad.js"),
    ];
    const { places, unread } = await judge({ pattern: ["log.drop($A)"] }, edits);
    expect([places, unread.map(({ file }) => file)]).toEqual([[], ["big.js", "bad.js"]]);
  });

  test("a script gets the change, and blames the files that it names", async () => {
    const dir = folder();
    const run = "cat > got; printf '\\033[31mb.js is bad' >&2; exit 1";
    const edits = [adding("1", "a.js"), { file: "b.js", before: "2" }];
    expect((await judge({ run }, edits, scriptRunner(dir))).evidence).toEqual([{ file: "b.js", text: "b.js is bad" }]);
    expect(JSON.parse(fs.readFileSync(`${dir}/got`, "utf8"))).toEqual({
      place: "round",
      files: [
        { ...edits[0], status: "added" },
        { ...edits[1], status: "deleted" },
      ],
    });
  });

  test.for([
    ["echo oops; exit 2", undefined, /exited with 2. oops/],
    ["sleep 600", 50, /did not end in time/],
  ])("the script `%s` clears nothing", async ([run, time, why]) => {
    const { evidence, files } = await judge({ run }, adding("1"), scriptRunner(folder(), time));
    expect([evidence[0].text, files]).toEqual([expect.stringMatching(why), ["src/a.js"]]);
  });

  test("what a script leaves running is ended", async () => {
    const { code, output } = await scriptRunner(folder(), 600_000)("sleep 600 & echo $!", "");
    expect(code).toBe(0);
    await until(() => !isAlive(Number(output)));
  });
});
