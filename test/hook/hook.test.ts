// `andon hook` as a process. Every command line here is text, and nothing runs it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { ANDON, FORBIDDEN, firingsIn, gateOn, REASON } from "../agents/gated.ts";
import { project } from "../support/project.ts";

const GATE = ".andon/gates/no-touch.yaml";
const gated = (more = {}, options = {}) =>
  project({ ...options, files: { [GATE]: JSON.stringify(gateOn("forbidden", more)), ...options.files } });

function offer(shop, tool_name, tool_input, { agent = "claude", cwd = shop.dir, env } = {}) {
  return shop.andon("hook", agent, { input: JSON.stringify({ cwd, tool_name, tool_input }), env });
}
const line = (shop, command, options) => offer(shop, "Bash", { command }, options);
const SILENT = { code: 0, stdout: "", stderr: "" };
const refusal = (word) => ({ code: 0, stdout: expect.stringMatching(new RegExp(`"deny".*${word}`)) });

describe.concurrent("andon hook", () => {
  test("with no andon.yaml it refuses in four parts, and many at once lose no record", async () => {
    const shop = gated();
    fs.rmSync(shop.path("andon.yaml"));
    const answers = await Promise.all(Array.from({ length: 6 }, () => line(shop, FORBIDDEN)));
    for (const { stdout } of answers) for (const part of REASON) expect(stdout).toContain(part);
    expect(firingsIn(shop.dir)).toMatchObject(answers.map(() => ({ place: "tool", command: FORBIDDEN })));
  });

  test("outside a repository the built-ins judge, and a line run elsewhere keeps its gates", async () => {
    const shop = gated();
    expect(await line(shop, "git push --force", { cwd: shop.home })).toMatchObject(refusal("force-push"));
    const elsewhere = { command: FORBIDDEN, dir_path: shop.home };
    expect(await offer(shop, "run_shell_command", elsewhere, { agent: "gemini" })).toMatchObject(refusal("no-touch"));
  });

  test("a quiet call loads no chunk, and a changed gate or script takes effect at once", async () => {
    const shop = gated({ run: "sh judge.sh" }, { files: { "judge.sh": "exit 1" } });
    shop.write({ "~/spy.cjs": 'process.on("exit", () => console.error(Object.keys(require.cache).length))' });
    await line(shop, "ls");
    const env = { NODE_OPTIONS: `--require ${shop.path("~/spy.cjs")}` };
    expect(await line(shop, "ls", { env })).toMatchObject({ ...SILENT, stderr: "2\n" });
    shop.write({ "judge.sh": "exit 0" });
    expect((await line(shop, "ls")).stdout).toMatch(/systemMessage.*no-touch DOES NOT GUARD/);
    shop.write({ "judge.sh": "exit 1" });
    expect(await line(shop, FORBIDDEN)).toMatchObject(refusal("no-touch"));
    shop.write({ [GATE]: JSON.stringify(gateOn("forbidden", { tier: "warn" })) });
    const warned = JSON.parse((await line(shop, FORBIDDEN)).stdout).hookSpecificOutput;
    expect(warned).toEqual({
      hookEventName: "PreToolUse",
      additionalContext: expect.stringContaining("no-touch warns"),
    });
  });

  test("a refusal stands without a ledger", async () => {
    const shop = gated();
    fs.mkdirSync(shop.path(".git/andon/ledger.db"), { recursive: true });
    expect(await line(shop, FORBIDDEN)).toMatchObject(refusal("no-touch.*NOT RECORDED"));
  });

  test("a secret is not stored, and may go into a file that git ignores", async () => {
    const shop = gated({}, { files: { ".gitignore": ".env\n" } });
    const token = ["ghp", "k3Rv9TqZ7mLp".repeat(3)].join("_");
    const write = (file_path) => offer(shop, "Write", { file_path, content: `TOKEN=${token}\n` });
    expect(await write(".env")).toMatchObject(SILENT);
    const answers = [
      await write("config.sh"),
      await line(shop, `T=${token} ${FORBIDDEN} hunter2hunter2`, { env: { MY_TOKEN: "hunter2hunter2" } }),
    ];
    expect(answers).toMatchObject([refusal("secret"), refusal("no-touch")]);
    expect(JSON.stringify([answers, firingsIn(shop.dir)])).not.toMatch(new RegExp(`${token}|hunter2`));
  });

  test("a 10 MB write is judged, and a larger payload or line is refused", async () => {
    const shop = gated();
    const filler = (megabytes) => "some plain words\n".repeat((megabytes * 2 ** 20) / 17);
    expect(await offer(shop, "Write", { file_path: "andon.yaml", content: filler(10) })).toMatchObject(
      refusal("contract"),
    );
    expect(await line(shop, filler(2))).toMatchObject({ code: 2, stderr: expect.stringContaining("over 1 MB") });
    const huge = await offer(shop, "Write", { file_path: "a", content: filler(33) });
    expect(huge).toMatchObject({ code: 2, stderr: expect.stringContaining("over 32 MB") });
  });

  test("the deadline refuses a slow script, a blocked hook, and a payload that never ends", async () => {
    const env = { ANDON_HOOK_DEADLINE_MS: "1000" };
    const late = expect.stringContaining("no answer within 1 s");
    const slow = gated({ run: "sleep 8" });
    expect(await line(slow, FORBIDDEN, { env })).toMatchObject({ code: 2, stderr: late });

    const blocked = gated();
    blocked.sh("mkfifo pipe");
    blocked.write({
      "~/block.cjs": `const fs = require("fs"), { mkdirSync } = fs;
      fs.mkdirSync = (...args) => (fs.readFileSync(${JSON.stringify(blocked.path("pipe"))}), mkdirSync(...args));`,
    });
    const stuck = { ...env, NODE_OPTIONS: `--require ${blocked.path("~/block.cjs")}` };
    expect(await line(blocked, FORBIDDEN, { env: stuck })).toMatchObject({
      code: expect.toBeOneOf([2, null]),
      stderr: late,
    });

    const child = spawn(process.execPath, [ANDON, "hook", "claude"], { env: { ...slow.env, ...env } });
    const [stderr, [, signal]] = await Promise.all([text(child.stderr), once(child, "exit")]);
    expect({ stderr, signal }).toEqual({ stderr: late, signal: "SIGKILL" });
  });

  test("in a run, a command may ask too: a refusal is no strike, and a changed test only warns", async () => {
    const ask = (name, tool_name, tool_input) =>
      `printf %s '${JSON.stringify({ tool_name, tool_input })}' | '${process.execPath}' '${ANDON}' hook claude > "$HOME/${name}"`;
    const round = [`rm ${GATE}`, ask("touch", "Bash", { command: FORBIDDEN }), `git checkout -q ${GATE}`];
    const last = [
      ask("skip", "Write", { file_path: "a.test.js", content: 'test.skip("a", () => {});' }),
      ask("clean", "Bash", { command: "rm -rf build && git status" }),
      "touch done",
    ];
    const config = { checks: { done: "test -f done" }, limits: { stall: 4 } };
    const files = { "a.test.js": 'test("a", () => {});' };
    const shop = gated({}, { config, files, rounds: [round, round, [...round, ...last]] });
    // Too long for a socket's address.
    const result = await shop.json("run", { env: { ANDON_HOME: shop.path(`../${"long".repeat(30)}`) } });
    expect(result).toMatchObject({ status: "done", rounds: 3, fired: ["no-touch"] });
    expect(result.stderr).toContain("refused a tool call: no-touch");
    expect(result.notProved.join()).not.toContain("hook");
    expect(shop.read("~/touch")).toMatch(/"deny".*no-touch/);
    expect(shop.read("~/skip")).toMatch(/^(?!.*"deny").*test-skipped warns/);
    expect(shop.read("~/clean")).toBe("");
  });
});
