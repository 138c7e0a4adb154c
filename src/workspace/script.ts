// Runs a gate's script. Processes load late, since most hooks run none.
import type { Ms } from "../core/reading.ts";

export const SCRIPT_TIME: Ms = 10_000;

/** `code` is null where the script took too long, or a signal ended it. */
export const scriptRunner =
  (cwd: string, time = SCRIPT_TIME) =>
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
      const endGroup = (): void => {
        try {
          if (child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
        } catch {
          // Nothing of it is left.
        }
      };
      const timer = setTimeout(() => {
        for (const stream of [child.stdout, child.stderr]) stream.destroy();
        if (child.exitCode === null) endGroup();
      }, time);
      // What it left in the background would hold its output open.
      child.on("exit", endGroup).on("error", reject);
      child.on("close", (code) => {
        clearTimeout(timer);
        resolve({ code, output });
      });
    });
