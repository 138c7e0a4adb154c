import { spawn } from "node:child_process";
import { once } from "node:events";
import { userEnv } from "../workspace/git.ts";

/** The user's own shell, on their terminal. */
export async function shellIn(cwd: string, env: Record<string, string>): Promise<void> {
  await once(spawn(process.env.SHELL || "/bin/sh", { cwd, env: { ...userEnv(), ...env }, stdio: "inherit" }), "exit");
}
