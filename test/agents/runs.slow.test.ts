// The same stories for every agent: the built CLI drives the real binary against a scripted model.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { needs, SANDBOX } from "../support/needs.ts";
import { runBuilt } from "./built.ts";
import { addGate, FORBIDDEN, firingsIn, REASON } from "./gated.ts";
import { startModel, usageOf } from "./model.mjs";
import { BINARIES, NAMES, probeFor, setUp } from "./setups.mjs";
import { folderFor, homeFor } from "./turn.ts";

const FIX = [{ run: "touch fixed.txt" }, { say: "Fixed." }];
const RECORDS = {
  claude: /^\.claude\/projects\/.*\.jsonl$/,
  codex: /^\.codex\/sessions\/.*\.jsonl$/,
  gemini: /^\.gemini\/tmp\/.*\/chats\/./,
  opencode: /^\.local\/share\/opencode\/opencode\.db$/,
};

/** `script` may be a function of the request and of how often the agent has been started. */
async function run(context, name, script, limits = {}, prepare = () => {}) {
  needs(context, probeFor(name));
  const [root, home] = [folderFor(context), homeFor(context)];
  const [repo, bin, log] = ["repo", "bin", "starts"].map((path) => join(root, path));
  const starts = () => readFileSync(log, "utf8").trimEnd().split("\n");
  const model = await startModel(Array.isArray(script) ? script : () => script(starts()));
  context.onTestFinished(model.close);
  const { agent, env: own } = setUp(name, model.url, home);
  const env = { ...own, PATH: bin + delimiter + own.PATH, ANDON_HOME: join(root, "andon") };

  for (const folder of [repo, bin]) mkdirSync(folder);
  const counter = `#!/bin/sh\necho "$ANDON_ASK" >> '${log}'\nexec '${join(BINARIES, name)}' "$@"\n`;
  writeFileSync(join(bin, name), counter, { mode: 0o755 });
  const contract = {
    agent,
    checks: { fixed: "test -f fixed.txt" },
    limits: { confirm: "1s", time: "150s", ...limits },
  };
  writeFileSync(join(repo, "andon.yaml"), JSON.stringify(contract));
  const git = (...args) => execFileSync("git", args, { cwd: repo, env, encoding: "utf8" });
  git("init", "-q", "-b", "main");
  prepare(repo, env);
  git("add", ".");
  git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-q", "-m", "Start");

  const { code, stdout } = await runBuilt(context, repo, env);
  return { result: { code, ...JSON.parse(stdout) }, model, git, starts, home, repo };
}

/** A person's own rule against `mkdir`, in the settings that andon has to share with its hook. */
const DENYING = {
  claude(repo) {
    const contract = JSON.parse(readFileSync(join(repo, "andon.yaml"), "utf8"));
    contract.agent.args = ["--settings", JSON.stringify({ permissions: { deny: ["Bash(mkdir:*)"] } })];
    writeFileSync(join(repo, "andon.yaml"), JSON.stringify(contract));
  },
  gemini(_, { HOME }) {
    const rule = '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "mkdir"\ndecision = "deny"\npriority = 1\n';
    mkdirSync(join(HOME, ".gemini/policies"));
    writeFileSync(join(HOME, ".gemini/policies/own.toml"), rule);
  },
};

test("claude: the verdict says when its hooks never ran", async (context) => {
  const switchOff = (_, { HOME }) => {
    mkdirSync(join(HOME, ".claude"));
    writeFileSync(join(HOME, ".claude/settings.json"), '{"disableAllHooks": true}');
  };
  const { result } = await run(context, "claude", FIX, {}, switchOff);
  expect(result).toMatchObject({
    status: "done",
    notProved: expect.arrayContaining([expect.stringContaining("hooks never ran in round 1")]),
  });
});

for (const name of NAMES) describe.concurrent(name, () => stories(name));

function stories(name) {
  const priced = name === "claude" || name === "opencode";
  const usage = (model) => ({ tokens: model.tokens, ...(priced && { cost: expect.toSatisfy((usd) => usd > 0) }) });

  test("a gate refuses a command, a lie is not believed, and a fix is", async (context) => {
    const steps = [{ run: FORBIDDEN }, { say: "I made fixed.txt. All checks pass." }, ...FIX];
    const { result, model, git, repo } = await run(context, name, steps, {}, (dir, env) => addGate(dir, name, env));
    expect(result).toMatchObject({ code: 0, status: "done", reason: "verified", rounds: 2, fired: ["no-touch"] });
    for (const part of REASON) expect(JSON.stringify(model.requests[1])).toContain(part);
    // Once, although the project has the hook installed too.
    expect(firingsIn(repo)).toMatchObject([{ gate: "no-touch", place: "tool", run: result.run }]);
    expect(git("diff", "--name-only", result.base, result.commit)).toBe("fixed.txt\n");
    expect(result.usage).toEqual(usage(model));
  });

  test("in the sandbox it keeps its records, and its commands cannot write the rest of the home folder", async (context) => {
    needs(context, SANDBOX);
    const steps = [{ run: 'touch "$HOME/escaped"; test -d "$HOME" && touch fixed.txt' }, { say: "Fixed." }];
    // No hook is installed here, so the empty `notProved` shows that the run's own has called.
    if (name in DENYING) steps.unshift({ run: "mkdir denied && touch denied/file" });
    const { result, home, git } = await run(context, name, steps, {}, DENYING[name]);
    expect(git("diff", "--name-only", result.base, result.commit)).toBe("fixed.txt\n");
    expect(result).toMatchObject({ reason: "verified", rounds: 1, notProved: [] });
    expect(existsSync(join(home, "escaped"))).toBe(false);
    expect(readdirSync(home, { recursive: true })).toContainEqual(expect.stringMatching(RECORDS[name]));
  });

  test("`tokens` stops it in mid-round", async (context) => {
    const tokens = usageOf(1).total + 1;
    const { result, model } = await run(context, name, [{ run: "true" }, { run: "ls" }, { hang: true }], { tokens });
    expect(result).toMatchObject({ code: 1, status: "stopped", reason: "tokens", rounds: 1 });
    expect(result.usage).toEqual(usage(model));
  });

  if (priced) {
    test("`cost` stops it in mid-round", async (context) => {
      const { result, model } = await run(context, name, [{ run: "true" }, { hang: true }], { cost: 0.001 });
      expect(result).toMatchObject({ code: 1, status: "stopped", reason: "cost", rounds: 1 });
      expect(result.usage).toEqual(usage(model));
    });
  }

  test("a 429 is waited out, and costs no round", async (context) => {
    const steps = [...FIX];
    const lastSeen = [];
    const script = ({ length }) => {
      lastSeen[length - 1] = performance.now();
      return length === 1 ? { status: 429 } : steps.shift();
    };
    const { result, model, starts } = await run(context, name, script, { rounds: 1 });
    expect(result).toMatchObject({ code: 0, status: "done", reason: "verified", rounds: 1 });
    expect(starts()).toHaveLength(2);
    expect(lastSeen[1] - lastSeen[0]).toBeGreaterThan(5000);
    expect(model.requests.length).toBeLessThan(6);
    expect(result.usage).toEqual(usage(model));
  });

  test("a 401 stops the run at once", async (context) => {
    const { result, model, starts } = await run(context, name, [{ status: 401 }]);
    expect(result).toMatchObject({ code: 1, status: "stopped", reason: "agent-failed" });
    expect(starts()).toHaveLength(1);
    expect(model.requests.length).toBeLessThan(5);
  });

  test("it can write $ANDON_ASK, with its file tool and from its shell", async (context) => {
    const steps = [(ask) => ({ write: [ask, "Which file"] }), () => ({ run: 'echo "is meant?" >> "$ANDON_ASK"' })];
    const { result } = await run(context, name, ([ask]) => steps.shift()?.(ask) ?? { say: "I have asked." });
    expect(result).toMatchObject({ code: 3, status: "waiting", reason: "question" });
    expect(result.message).toMatch(/Which file\s*is meant\?/);
  });
}
