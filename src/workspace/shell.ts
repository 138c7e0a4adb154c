// Runs one of the contract's commands, and tells a fault of the code from a fault of the machine.
import fs from "node:fs";
import os from "node:os";
import { AndonError } from "../core/error.ts";
import type { Ms } from "../core/reading.ts";
import { startClock } from "./clock.ts";
import { type Exited, type Launch, runProcess } from "./process.ts";

export type ShellCall = Omit<Launch, "argv" | "stdin"> & {
  command: string;
  args?: string[];
  timeout: Ms;
  /** It decides nothing, so it may do without a program, as in `uv sync || pip install .`. */
  mayFallBack?: boolean;
};

export type ShellEnd = Exited & {
  timedOut: boolean;
  /** A program that the shell looked for on PATH and did not find. */
  missing?: string;
};

/** The shell's `$0`, with which its own complaints begin. */
const SHELL_NAME = "andon-sh";
const notFound = (shell: string): RegExp =>
  new RegExp(`^${shell}: (?:(?:line )?\\d+: )?(?:exec: )?([^\\s:/]+): (?:command )?not found$`, "m");

/** Throws where the outcome says nothing about the code: after the caller's signal, an outside kill or a full disk. */
export async function runShell({ command, args = [], timeout, mayFallBack, ...launch }: ShellCall): Promise<ShellEnd> {
  if (!fs.existsSync(launch.cwd)) {
    return { code: 1, killedBy: null, output: `${launch.cwd}: no such folder`, isOutputWhole: true, timedOut: false };
  }
  const timer = new AbortController();
  const clock = startClock(0, (now) => now >= timeout && timer.abort());
  const signal = launch.signal ? AbortSignal.any([launch.signal, timer.signal]) : timer.signal;
  const argv = ["/bin/sh", "-c", command, SHELL_NAME, ...args];
  const exited = await runProcess({ ...launch, argv, signal }).finally(clock.stop);
  launch.signal?.throwIfAborted();

  const timedOut = timer.signal.aborted;
  const killer = timedOut ? undefined : outsideKill(exited);
  if (killer) {
    const hint = "That says nothing about the code. If memory ran out, free some; then try again.";
    throw new AndonError("machine", `\`${command}\` was ended from outside, by ${killer}.`, hint);
  }
  const full = [launch.cwd, launch.mark.file, os.tmpdir()].find(isDiskFull);
  if (full) throw new AndonError("machine", `The disk that holds ${full} is full.`, "Free some space, then try again.");

  if (mayFallBack && exited.code !== 127) return { ...exited, timedOut };
  // `! grep` and `grep | cat` exit 0 without their program, so our own shell is heard whatever the exit code.
  const [, missing] = notFound(exited.code === 127 ? "\\S+" : SHELL_NAME).exec(exited.output) ?? [];
  return { ...exited, timedOut, missing };
}

/** A shell reports a child that a signal ended as 128 plus the signal's number. */
const outsideKill = ({ code, killedBy }: Exited): string | undefined =>
  (["SIGKILL", "SIGTERM", "SIGHUP"] as const).find(
    (name) => killedBy === name || code === 128 + os.constants.signals[name],
  );

function isDiskFull(place: string): boolean {
  if (!fs.existsSync(place)) return false;
  const { bavail, bfree, bsize, blocks, files, ffree } = fs.statfsSync(place);
  const free = (process.getuid?.() === 0 ? bfree : bavail) * bsize;
  return (blocks > 0 && free < 256 * 1024) || (files > 0 && ffree === 0);
}
