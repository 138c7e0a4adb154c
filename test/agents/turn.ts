import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** A folder that goes when the test ends. */
export function folderFor(context, parent = tmpdir()) {
  mkdirSync(parent, { recursive: true });
  const root = realpathSync(mkdtempSync(join(parent, "andon-agents-")));
  context.onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  return root;
}

/** A fresh home folder. In the temp folder, the sandbox would leave all of it writable. */
export const homeFor = (context) => folderFor(context, join(homedir(), ".cache"));

/** A turn with no run around it. It keeps what it was told in `totals` and `said`, and `brake()` ends its program. */
export function turnIn(root, env) {
  const [cwd, scratch] = [join(root, "repo"), join(root, "scratch")];
  for (const folder of [cwd, scratch]) mkdirSync(folder, { recursive: true });
  const braked = new AbortController();
  const turn = {
    prompt: "Make it so.",
    cwd,
    scratch,
    env,
    totals: [],
    said: [],
    spent: (total) => turn.totals.push(total),
    doing: (text) => turn.said.push(text),
    notices: [],
    notice: (text) => turn.notices.push(text),
    log() {},
    mask: (text) => text,
    signal: braked.signal,
    brake: () => braked.abort(),

    async exec({ argv: [program, ...args], env: own, stdin, onLine, signal }) {
      const child = spawn(program, args, { cwd: turn.cwd, env: { ...env, ...own }, detached: true });
      const end = () => child.exitCode === null && child.signalCode === null && process.kill(-child.pid);
      for (const cause of [signal, braked.signal]) cause?.addEventListener("abort", end);
      let output = "";
      for (const stream of [child.stdout, child.stderr]) {
        stream.on("data", (chunk) => {
          output += chunk;
        });
      }
      if (onLine) createInterface(child.stdout).on("line", onLine);
      child.stdin.on("error", () => {});
      if (typeof stdin === "object") stdin.pipe(child.stdin);
      else child.stdin.end(stdin);
      const [code] = await once(child, "close");
      return { code, output };
    },
  };
  return turn;
}
