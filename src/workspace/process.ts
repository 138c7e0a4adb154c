import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { endDescendants, MARK_DESCRIPTOR, type Mark, markVariable } from "./descendants.ts";
import { Ends } from "./output.ts";

export type Launch = {
  argv: string[];
  cwd: string;
  env: Record<string, string>;
  mark: Mark;
  stdin?: string;
  /** Ends it early. */
  signal?: AbortSignal;
  onOutput?: (chunk: Buffer, stream: "stdout" | "stderr") => void;
};

export type Exited = {
  code: number | null;
  /** The signal that ended it, if one did. */
  killedBy: NodeJS.Signals | null;
  /** Both ends of stdout and stderr together. */
  output: string;
  isOutputWhole: boolean;
};

const NOT_FOUND = 127;

/** Runs a program until it and all its descendants have ended. */
export async function runProcess({ argv, cwd, env, mark, stdin, signal, onOutput }: Launch): Promise<Exited> {
  const [program = "", ...args] = argv;
  if (signal?.aborted) return { code: null, killedBy: null, output: "", isOutputWhole: true };
  const markFile = fs.openSync(mark.file, "a");
  const child: ChildProcess = spawn(program, args, {
    cwd,
    env: { ...env, PWD: cwd, [markVariable(mark)]: "1" },
    detached: true,
    stdio: ["pipe", "pipe", "pipe", ...Array<"ignore">(MARK_DESCRIPTOR - 3).fill("ignore"), markFile],
  });
  fs.closeSync(markFile);

  const output = new Ends();
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream]?.on("data", (chunk: Buffer) => {
      output.add(chunk);
      onOutput?.(chunk, stream);
    });
  }
  // A program is free to leave its input unread.
  child.stdin?.on("error", () => {}).end(stdin);
  const closed = new Promise((resolve) => child.on("close", resolve));
  const endAll = (): Promise<void> => endDescendants(mark, child.pid);
  let ending: Promise<void> | undefined;
  const abort = (): void => {
    ending = endAll();
  };
  signal?.addEventListener("abort", abort);

  try {
    const [code, killedBy] = await once(child, "exit");
    await (ending ?? endAll());
    // Something that could not be found may still hold the pipes.
    await Promise.race([closed, sleep(2_000, undefined, { ref: false })]);
    return { code, killedBy, output: output.text(), isOutputWhole: output.isWhole };
  } catch (error) {
    if (!["ENOENT", "EACCES"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
    return { code: NOT_FOUND, killedBy: null, output: `${program}: not found`, isOutputWhole: true };
  } finally {
    signal?.removeEventListener("abort", abort);
    for (const stream of [child.stdout, child.stderr]) stream?.destroy();
  }
}

export const isOnPath = (program: string): boolean =>
  (process.env.PATH ?? "").split(path.delimiter).some((dir) => dir !== "" && fs.existsSync(path.join(dir, program)));
