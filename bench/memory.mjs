import fs from "node:fs";
import path from "node:path";
import { ANDON, makeProject } from "./support/project.mjs";

const PEAK = new URL("./support/peak.mjs", import.meta.url).href;
const GIGABYTE = `head -c ${2 ** 30}`;
const EVENT = JSON.stringify({
  type: "user",
  message: { content: [{ type: "tool_result", content: "x".repeat(2000) }] },
});

/** andon only keeps the ends of a command's output, and parses every line of Claude Code's. */
const AGENTS = {
  "a command": { agent: { command: "claude" }, prints: `yes "a line of output" | ${GIGABYTE}` },
  "JSON events": { agent: "claude", prints: `yes '${EVENT}' | ${GIGABYTE}` },
  "one line": { agent: "claude", prints: `${GIGABYTE} /dev/zero` },
};

function peakWith(home, { agent, prints }) {
  const { env, run } = makeProject(home, { agent, checks: { printed: "test -f printed" }, limits: { rounds: 1 } });
  fs.writeFileSync(path.join(home, "claude"), `#!/bin/sh\n${prints} && touch printed\n`, { mode: 0o755 });
  // Through a shell, since a child's peak starts from the size of its parent.
  const args = ["-c", '"$@"; exit $?', "sh", process.execPath, "--import", PEAK, ANDON, "run"];
  run("sh", args, { env: { ...env, PATH: `${home}:${env.PATH}` } });
  return Number(fs.readFileSync(path.join(home, "peak"), "utf8")) / 1e6;
}

export function memory(dir) {
  const peaks = Object.entries(AGENTS).map(([name, agent], index) => [name, peakWith(`${dir}/${index}`, agent)]);
  const result = Math.max(...peaks.map(([, peak]) => peak));
  const detail = peaks.map(([name, peak]) => `${name} ${peak.toFixed(0)}`).join(", ");
  return [{ measure: "peak memory while an agent prints 1 GB", goal: 200, result, unit: " MB", detail }];
}
