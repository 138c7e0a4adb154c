// Agents that outlive a killed andon would spend with nobody to meter them.
import { spawn } from "node:child_process";
import path from "node:path";

/** Starts a shell that waits on a pipe from this process, and tidies the checkouts if that closes without a word. */
export function startReaper(): () => void {
  const script = 'read -r _ || { sleep 0.2; exec "$0" "$1" --tidy; }';
  const args = ["-c", script, process.execPath, path.join(__dirname, "andon.js")];
  const shell = spawn("/bin/sh", args, { detached: true, stdio: ["pipe", "ignore", "ignore"] });
  shell.stdin.on("error", () => {});
  return () => void shell.stdin.end("\n");
}
