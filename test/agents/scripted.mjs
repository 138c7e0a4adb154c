// Runs a program in an environment whose agent is the real binary, and whose model has it run one shell line a round.
//
//     node test/agents/scripted.mjs claude 'git apply /tmp/fix.patch' andon run --json
//
// The contract names the agent as usual, with no model. HOME is a fresh folder, and PATH is kept behind the binaries.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { startModel } from "./model.mjs";
import { BINARIES, NAMES, probeFor, setUp } from "./setups.mjs";

const [name, line, program, ...args] = process.argv.slice(2);
if (!NAMES.includes(name) || !program) {
  console.error(`usage: scripted.mjs <${NAMES.join("|")}> <shell line> <program> [argument...]`);
  process.exit(2);
}
// Further along PATH there may be the developer's own agent.
const [missing] = await once(spawn("sh", ["-c", probeFor(name)]), "close");
if (missing) {
  console.error(`${name} is not installed: run \`npm ci --prefix test/agents/binaries\``);
  process.exit(2);
}

let requests = 0;
const model = await startModel(() => (requests++ % 2 === 0 ? { run: line } : { say: "Done." }));
const home = mkdtempSync(join(tmpdir(), "andon-home-"));
try {
  const { env } = setUp(name, model.url, home);
  const PATH = BINARIES + delimiter + process.env.PATH;
  const child = spawn(program, args, { env: { ...env, PATH, ANDON_HOME: process.env.ANDON_HOME }, stdio: "inherit" });
  process.exitCode = (await once(child, "close"))[0] ?? 1;
  console.error(`The model billed ${model.tokens} tokens.`);
} finally {
  model.close();
  rmSync(home, { recursive: true, force: true });
}
