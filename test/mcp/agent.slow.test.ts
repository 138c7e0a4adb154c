import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { startModel } from "../agents/model.mjs";
import { probeFor, setUp } from "../agents/setups.mjs";
import { needs } from "../support/needs.ts";
import { ANDON, fix, project } from "../support/project.ts";

test("Claude Code drives a run through the tools, and its model is told each ruling", async (context) => {
  needs(context, probeFor("claude"));
  const p = project({ files: { "cases/a": "no\n" } });
  const tool = (name) => ({ call: [`mcp__andon__${name}`, {}] });
  const model = await startModel([tool("start"), tool("submit"), { run: fix("a") }, tool("submit"), { say: "Done." }]);
  context.onTestFinished(model.close);
  const env = { ...setUp("claude", model.url, p.home).env, ANDON_HOME: p.env.ANDON_HOME };
  const servers = JSON.stringify({ mcpServers: { andon: { command: process.execPath, args: [ANDON, "mcp"] } } });
  const flags = [
    "--model",
    "sonnet",
    "--strict-mcp-config",
    "--mcp-config",
    servers,
    "--allowedTools",
    "Bash,mcp__andon",
  ];
  const ended = promisify(execFile)("claude", ["-p", ...flags], { cwd: p.dir, env, signal: context.signal });
  ended.child.stdin.end("Make the checks green.");
  await ended;

  expect(await p.json("show")).toMatchObject({ status: "done", reason: "verified", rounds: 2 });
  const told = JSON.stringify(model.requests.at(-1).messages);
  expect(told).toMatch(/## tests > a.*Round 1 changed nothing that counts.*done: verified.*not proved/);
});
