import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { loadContract } from "../../src/contract/load.ts";
import { INPUT_LIMITS } from "../../src/contract/source.ts";

const CHECKS = "checks:\n  tests: npm test\n";

function load(files, request = {}) {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), "andon-contract-"));
  onTestFinished(() => fs.rmSync(dir, { recursive: true }));
  for (const [file, text] of Object.entries(files)) fs.writeFileSync(path.join(dir, file), text);
  return loadContract(dir, dir, request);
}

const config = (text) => load({ "andon.yaml": text });
const task = (text) => load({ "andon.yaml": CHECKS, "task.md": text }, { task: "task.md" });

/** The message, and the hint after a line break. */
function refusal(attempt) {
  try {
    attempt();
  } catch ({ reason, message, hint }) {
    return `${reason} ${message}\n${hint}`;
  }
  throw new Error("It was accepted.");
}

const aliasBomb = () =>
  Array.from({ length: 9 }, (_, n) => `a${n}: &a${n} [${Array(9).fill(n ? `*a${n - 1}` : "x")}]`).join("\n");

describe("a wrong config names its line, the cause and what to try", () => {
  test.for([
    ["a misspelt key", `${CHECKS}setpu: make`, 3, /setpu is not a known key.*"setup"/s],
    ["a misspelt key in a check", "checks:\n  tests:\n    rnu: make", 3, /checks\.tests\.rnu.*"run"/s],
    ["a misspelt limit", `${CHECKS}limits:\n  cost: 2\n  round: 3`, 5, /limits\.round .*"rounds"/s],
    ["a misspelt key in a ladder", `${CHECKS}agent:\n  - claude\n  - use: codex\n    modle: x`, 6, /"model"/],
    ["a misspelt agent", `${CHECKS}agent: cluade`, 3, /cannot be "cluade".*"claude"/s],
    ["a misspelt format", "checks:\n  tests:\n    run: x\n    report: junti", 4, /"junit"/],
    ["no checks", "setup: make", 1, /checks is missing/],
    ["an empty file", "", 1, /checks is missing/],
    ["a check with no command", `${CHECKS}  lint:\n`, 3, /checks\.lint is empty/],
    ["a check whose keys are not indented", "checks:\n  tests:\n  run: npm test", 2, /checks\.tests is empty/],
    ["a check with no `run`", "checks:\n  tests:\n    report: tap", 2, /run is missing/],
    ["checks as a list", "checks:\n  - npm test", 1, /must be a mapping/],
    ["a check's name with >", "checks:\n  a > b: make", 2, /not a valid name/],
    ["`only` without a report", "checks:\n  tests: {run: a, only: b}", 2, /no `report`/],
    ["an agent with both ways", `${CHECKS}agent: {use: claude, command: x}`, 3, /either `use` or `command`/],
    ["a key that is there twice", `${CHECKS}  tests: make`, 3, /"tests" is there twice/],
    ["a key twice, in two letter cases", `${CHECKS}Checks:\n  lint: make`, 3, /there twice/],
    ["a tab", "checks:\n\ttests: make", 2, /Indent with spaces/],
    ["a colon in a command", `${CHECKS}setup: echo a: b`, 3, /in quotes/],
    ["a glob that reads as an alias", `${CHECKS}protect:\n  - *.snap`, 4, /"\*\.snap"/],
    ["a command that reads as a tag", "checks:\n  clean: ! grep -r TODO src", 2, /in quotes/],
    ["a no-break space in a command", "checks:\n  tests: npm\u00a0test", 2, /no-break space/],
    ["a no-break space after a key", `${CHECKS}setup:\u00a0make\nbuild: make`, 3, /no-break space/],
    ["a second document", `${CHECKS}---\nsetup: make`, 3, /document/],
    ["a time with no unit", `${CHECKS}limits: {time: 20}`, 3, /with a unit/],
    ["a decimal comma", `${CHECKS}limits:\n  cost: 1,5`, 4, /"1,5"/],
    ["no rounds", `${CHECKS}limits: {rounds: 0}`, 3, /at least 1/],
    [
      "a variable that is not set",
      `${CHECKS}env:\n  A: $NEVER_SET`,
      4,
      /: env\.A takes \$NEVER_SET, which is not set\.\n/,
    ],
    ["a copy from outside", `${CHECKS}copy:\n  - .env\n  - ../.env`, 5, /leaves the repository/],
    ["an absolute dir", "checks:\n  tests: {run: x, dir: /srv}", 2, /absolute path/],
    ["reports from outside", "checks:\n  t:\n    run: x\n    report: tap\n    from: ../*.tap", 5, /leaves the/],
    ["UTF-16", Buffer.from(`\ufeff${CHECKS}`, "utf16le"), 1, /UTF-8/],
    ["Latin-1", Buffer.from(`${CHECKS}# café`, "latin1"), 3, /UTF-8/],
    ["too many bytes", CHECKS.padEnd(INPUT_LIMITS.bytes + 1, "#"), 1, /limit of 256 KB/],
    ["deep nesting", `${CHECKS}copy: ${"[".repeat(30)}${"]".repeat(30)}`, 3, /limit of 20/],
    ["nesting past the stack", `${CHECKS}copy: ${"[".repeat(20_000)}${"]".repeat(20_000)}`, 3, /limit of 20/],
    ["too many aliases", `${CHECKS}setup: &a x\ncopy: [${Array(101).fill("*a")}]`, 4, /limit of 100/],
    ["aliases that multiply", aliasBomb(), 2, /limit of 100/],
  ])("%s", ([, text, line, words]) => {
    const said = refusal(() => config(text));
    expect(said).toMatch(new RegExp(`^contract andon\\.yaml:${line}: .+\\n.+`));
    expect(said).toMatch(words);
  });

  test("a config under a near name is pointed out", () => {
    expect(refusal(() => load({ "andon.yml": CHECKS }))).toContain("Rename andon.yml");
    expect(refusal(() => load({}))).toContain("andon init");
  });
});

describe("a wrong task names its line too", () => {
  test.for([
    ["a misspelt key", "\n---\ntarget: a\nscop: b\n---\nGoal", 4, /"scope"/],
    ["front matter that never ends", "---\ntarget: a\nGoal", 1, /never ends/],
    ["no goal", "\n", 1, /empty/],
    ["context that is not there", "---\ncontext:\n  - andon.yaml\n  - gone.md\n---\nGoal", 4, /gone\.md/],
    ["context from outside", "---\ncontext: ../notes.md\n---\nGoal", 2, /leaves the repository/],
    ["a check that runs outside", "---\nchecks:\n  a: {run: x, dir: ..}\n---\nGoal", 3, /leaves the repository/],
  ])("%s", ([, text, line, words]) => {
    const said = refusal(() => task(text));
    expect(said).toMatch(new RegExp(`^contract task\\.md:${line}: `));
    expect(said).toMatch(words);
  });

  test.for(["tasks/cart.md", "cart.md", "tasks/the cart.md"])("%s is a missing file, and no goal", (typed) => {
    expect(refusal(() => load({ "andon.yaml": CHECKS }, { task: typed }))).toContain("There is no task file");
  });

  test.for(["Fix src/cart.ts", "Support and/or", "Update README.md"])("%s is a goal", (goal) =>
    expect(load({ "andon.yaml": CHECKS }, { task: goal })).toMatchObject({ goal }),
  );
});

describe("files as people save them", () => {
  const text = "agent: claude\nsetup: |\n  make a\n  make b\nchecks:\n  tests:\n    run: make\n    report: tap\n";
  const story = "---\ntarget: '*cart'\n---\nFix the cart.\n\n---\n\nAnd the tax.\n";
  test.for([
    ["CRLF", (clean) => clean.replaceAll("\n", "\r\n")],
    ["a BOM", (clean) => `\ufeff${clean}`],
    ["no last line end", (clean) => clean.trimEnd()],
    ["blank lines first", (clean) => `\n\n${clean}`],
    ["capitals", (clean) => clean.replace(/\b(?:agent|claude|checks|run|tap|target)\b/g, (word) => word.toUpperCase())],
  ])("%s", ([, save]) => {
    expect(config(save(text))).toEqual(config(text));
    expect(task(save(story))).toMatchObject({ target: ["*cart"], goal: "Fix the cart.\n\n---\n\nAnd the tax." });
  });

  test("values stay as they were typed, and a key with nothing after it is absent", () => {
    const contract = config("checks: {ok: true}\nenv: {V: 1.10, DEBUG: no, MODE: 007}\nsetup:\nlimits:");
    expect(contract).toMatchObject({ checks: [{ run: "true" }], env: { V: "1.10", DEBUG: "no", MODE: "007" } });
    expect(contract.setup).toBeUndefined();
  });

  test("anchors and merges work", () => {
    const { checks } = config("checks:\n  a: &base {run: make, timeout: 1m}\n  b: {<<: *base, dir: web}");
    expect(checks[1]).toEqual({ pin: "all", name: "b", run: "make", timeout: 60_000, dir: "web" });
  });
});

test("the command line outranks the task, and the task the config", () => {
  const files = {
    "andon.yaml": `agent: claude\nlimits: {rounds: 1, cost: 1, time: 1h30m}\n${CHECKS}`,
    "task.md": "---\nagent: codex\nlimits: {rounds: 2, cost: 2}\nchecks: {notes: make notes}\ntarget: a\n---\nGoal",
  };
  expect(load(files, { task: "task.md", target: ["b"], limits: { cost: "3" } })).toMatchObject({
    ladder: [{ use: "codex" }],
    limits: { rounds: 2, cost: 3, time: 5_400_000 },
    checks: [{ name: "tests" }, { name: "notes" }],
    own: ["notes"],
    target: ["a", "b"],
  });
});
