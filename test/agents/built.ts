import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { ANDON } from "./gated.ts";

/** `andon run --json`, ended with its test. What it printed is shown if that fails. */
export async function runBuilt(context, cwd, env) {
  const child = spawn(process.execPath, [ANDON, "run", "--json"], { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
  context.onTestFinished(() => child.kill());
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  context.onTestFailed(() => console.error(stderr, stdout));
  return { code, stdout, stderr };
}
