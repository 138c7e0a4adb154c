// Runs a gate's script. Processes load late, since most hooks run none.
import type { Ms } from "../core/reading.ts";

export const SCRIPT_TIME: Ms = 10_000;

/** `code` is null where the script took too long. */
export const scriptRunner =
  (cwd: string) =>
  (command: string, input: string): Promise<{ code: number | null; output: string }> =>
    new Promise((resolve, reject) => {
      const child = process
        .getBuiltinModule("node:child_process")
        .spawn("/bin/sh", ["-c", command], { cwd, detached: true });
      let output = "";
      for (const stream of [child.stdout, child.stderr]) {
        stream.setEncoding("utf8").on("data", (text: string) => {
          if (output.length < 64 * 1024) output += text;
        });
      }
      // A script is free to leave its input unread.
      child.stdin.on("error", () => {}).end(input);
      const timer = setTimeout(() => {
        for (const stream of [child.stdout, child.stderr]) stream.destroy();
        if (child.pid !== undefined && child.exitCode === null) process.kill(-child.pid, "SIGKILL");
      }, SCRIPT_TIME);
      child.on("error", reject).on("close", (code) => {
        clearTimeout(timer);
        resolve({ code, output });
      });
    });
