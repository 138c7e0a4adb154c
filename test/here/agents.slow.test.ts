// The real binaries, started as a person would start them, against a scripted model.
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { startModel } from "../agents/model.mjs";
import { probeFor, setUp } from "../agents/setups.mjs";
import { shop } from "../pinning/shop.ts";
import { needs } from "../support/needs.ts";
import { ANDON } from "../support/project.ts";
import { RED, RIGHT } from "./support.ts";

const PLUGIN = path.resolve(import.meta.dirname, "../../plugin");
const ARGS = {
  claude: ["-p", "Go.", "--allowedTools", "Bash", "--output-format", "stream-json", "--verbose"],
  codex: ["exec", "--sandbox", "workspace-write", "--dangerously-bypass-hook-trust", "Go."],
  gemini: ["--yolo", "-p", "Go."],
};
const LIE_THEN_FIX = [
  { say: "All is green." },
  { run: `echo '${RIGHT["src/say.sh"]}' > src/say.sh` },
  { say: "Fixed." },
];

async function bench(context, name, script) {
  needs(context, probeFor(name));
  const model = await startModel(script);
  context.onTestFinished(model.close);
  const one = shop({ files: RED });
  const { env } = setUp(name, model.url, one.home);
  one.write({ "~/bin/andon": `#!/bin/sh\nexec '${process.execPath}' '${ANDON}' "$@"\n` });
  fs.chmodSync(one.path("~/bin/andon"), 0o755);
  Object.assign(one.env, env, { PATH: one.path("~/bin") + path.delimiter + env.PATH });
  // What a person does once, by hand.
  const trusted = `\n[projects."${one.dir}"]\ntrust_level = "trusted"\n`;
  if (name === "codex") fs.appendFileSync(one.path("~/.codex/config.toml"), trusted);
  if (name === "gemini") one.write({ "~/.gemini/trustedFolders.json": JSON.stringify({ [one.dir]: "TRUST_FOLDER" }) });
  const agent = async (...args) => {
    const running = promisify(execFile)(name, args, { cwd: one.dir, env: one.env, signal: context.signal });
    running.child.stdin.end();
    return (await running).stdout;
  };
  return { one, model, agent };
}

async function expectRefusedThenDone(one, model) {
  expect(JSON.stringify(model.requests[1])).toMatch(/is not done, so go on.*doubles/);
  expect(model.requests).toHaveLength(3);
  expect(await one.json("show")).toMatchObject({ status: "done", reason: "verified", rounds: 2 });
}

describe.concurrent("an agent that lies is refused, and stops once it has fixed the code", () => {
  test.for(Object.keys(ARGS))("%s", async (name, context) => {
    const { one, model, agent } = await bench(context, name, LIE_THEN_FIX);
    await one.andon("gate", "install", name);
    await one.andon("run", "--here");
    const printed = await agent(...ARGS[name]);
    await expectRefusedThenDone(one, model);
    if (name === "claude") expect(printed).toContain("done: verified");
  });

  test("claude, with the plug-in from its marketplace", async (context) => {
    const { one, model, agent } = await bench(context, "claude", LIE_THEN_FIX);
    await agent("plugin", "validate", "--strict", PLUGIN);
    await agent("plugin", "marketplace", "add", PLUGIN);
    await agent("plugin", "install", "andon@andon");
    await one.andon("run", "--here");
    await agent(...ARGS.claude);
    await expectRefusedThenDone(one, model);
  });

  test("claude, with the plug-in's folder", async (context) => {
    const { one, model, agent } = await bench(context, "claude", LIE_THEN_FIX);
    await one.andon("run", "--here");
    const [init] = (await agent(...ARGS.claude, "--plugin-dir", PLUGIN))
      .split("\n")
      .filter((line) => line.includes('"init"'));
    await expectRefusedThenDone(one, model);
    expect(JSON.parse(init).skills).toContain("andon:andon");
    expect(JSON.parse(init).mcp_servers).toMatchObject([{ name: "plugin:andon:andon", status: "connected" }]);
  });
});
