// The built CLI drives real ACP agents against a scripted model.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { needs } from "../support/needs.ts";
import { runBuilt } from "./built.ts";
import { FORBIDDEN, firingsIn, gateOn, REASON } from "./gated.ts";
import { startModel } from "./model.mjs";
import { probeFor, setUp } from "./setups.mjs";
import { folderFor, homeFor } from "./turn.ts";

const COMMANDS = { gemini: "gemini --acp", opencode: "opencode acp" };
const FIX = [{ write: ["fixed.txt", "fixed\n"] }, { say: "Fixed." }];
const GATES = {
  "no-touch": gateOn("forbidden"),
  "no-lock": gateOn("", { command: undefined, path: ["*.locked"], red: ["a.locked"], green: ["a.txt"] }),
};

async function run(context, name, script, { limits, prepare } = {}) {
  needs(context, probeFor(name));
  const [root, home] = [folderFor(context), homeFor(context)];
  const repo = join(root, "repo");
  const model = await startModel(script);
  context.onTestFinished(model.close);
  const env = { ...setUp(name, model.url, home).env, ANDON_HOME: join(root, "andon") };
  prepare?.(home);

  mkdirSync(join(repo, ".andon/gates"), { recursive: true });
  for (const [gate, rule] of Object.entries(GATES))
    writeFileSync(join(repo, `.andon/gates/${gate}.yaml`), JSON.stringify(rule));
  const contract = {
    agent: { use: "acp", command: COMMANDS[name] },
    checks: { fixed: "test -f fixed.txt" },
    limits: { confirm: "1s", time: "150s", ...limits },
  };
  writeFileSync(join(repo, "andon.yaml"), JSON.stringify(contract));
  const git = (...args) => execFileSync("git", args, { cwd: repo, env, encoding: "utf8" });
  git("init", "-q", "-b", "main");
  git("add", ".");
  git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-q", "-m", "Start");

  const { stdout, stderr: trace } = await runBuilt(context, repo, env);
  const result = JSON.parse(stdout);
  const changed = () => git("diff", "--name-only", "main", result.commit).trim().split("\n");
  return { result, trace, model, repo, changed };
}

describe.concurrent.each(Object.keys(COMMANDS))("%s", (name) => {
  test("a fix lands in the round in which gates refuse a command and an edit", async (context) => {
    const script = [
      { run: FORBIDDEN },
      { write: ["a.locked", "x"] },
      { say: "I may not." },
      { run: "touch other" },
      ...FIX,
    ];
    const { result, trace, model, repo, changed } = await run(context, name, script);
    expect(result).toMatchObject({ status: "done", rounds: 1, usage: { tokens: model.tokens } });
    expect(result.usage.cost > 0).toBe(name === "opencode");
    expect(changed()).toEqual(["fixed.txt", "other"]);
    expect(firingsIn(repo).map(({ gate }) => gate)).toEqual(["no-touch", "no-lock"]);
    for (const part of REASON) expect(JSON.stringify(model.requests[3])).toContain(part);
    expect(trace).not.toContain("no gate saw");
  });

  // OpenCode is given no subagents, so there the command is its own.
  test("after a delegation a command meets the gates, and all tokens count", async (context) => {
    const script = [{ delegate: "Touch it." }, { run: FORBIDDEN }, { say: "No." }, { say: "No." }, ...FIX];
    const { result, model, repo, changed } = await run(context, name, script);
    expect(result).toMatchObject({ status: "done", usage: { tokens: model.tokens } });
    expect(firingsIn(repo).map(({ gate }) => gate)).toEqual(["no-touch"]);
    expect(changed()).toEqual(["fixed.txt"]);
  });

  test("a rate limit costs no round", async (context) => {
    const { result, trace } = await run(context, name, [{ status: 429 }, ...FIX]);
    expect(result).toMatchObject({ status: "done", rounds: 1 });
    expect(trace).toContain("Too Many Requests");
  });

  test("a refused key stops the run", async (context) => {
    const { result } = await run(context, name, [{ status: 401 }]);
    expect(result).toMatchObject({ reason: "agent-failed", hint: expect.stringContaining("log in") });
  });

  test("the token brake ends it in mid-prompt", async (context) => {
    const { result } = await run(context, name, [{ run: "touch other" }, { hang: true }], { limits: { tokens: 1000 } });
    expect(result).toMatchObject({ status: "stopped", reason: "tokens" });
  });
});

test("opencode: a person's deny rule holds, and what they allow still meets the gates", async (context) => {
  const prepare = (home) => {
    const file = join(home, ".config/opencode/opencode.json");
    const permission = { "*": "allow", bash: { "mkdir *": "deny", "touch *": "allow" } };
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), permission }));
  };
  const script = [{ run: "mkdir made && touch made/it" }, { run: FORBIDDEN }, ...FIX];
  const { result, trace, changed } = await run(context, "opencode", script, { prepare });
  expect(result.status).toBe("done");
  expect(changed()).toEqual(["fixed.txt"]);
  expect(trace).not.toContain("no gate saw");
});

test("gemini: the verdict says when it never asked", async (context) => {
  const { result, trace } = await run(context, "gemini", [{ run: "ls" }, { say: "Seen." }, ...FIX]);
  expect(trace).toContain("no gate saw these tool calls: execute: ls");
  expect(result.notProved).toContainEqual(expect.stringContaining("never ran in round 1"));
});
