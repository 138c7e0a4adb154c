// A real repository in a temp folder, with a scripted agent, for tests that drive the built andon.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, vi } from "vitest";
import { stringify } from "yaml";

export const ANDON = path.resolve(import.meta.dirname, "../../dist/andon.js");

/**
 * The cheapest check with real cases: each file in `cases/` is one, named `tests > FILE`, and green if it holds `ok`.
 * With arguments it runs only those.
 */
export const CASES = {
  run: `cd cases; [ $# -gt 0 ] || set -- *; n=0; code=0; echo "1..$#"
for name; do n=$((n+1)); read -r text < "$name"
  if [ "$text" = ok ]; then echo "ok $n - $name"; else echo "not ok $n - $name"; code=1; fi
done; exit $code`,
  report: "tap",
};

/** Shell lines for the agent. */
export const fix = (...names) => names.map((name) => `echo ok > cases/${name}`).join("; ");
export const spend = (usage) => `echo '${JSON.stringify(usage)}' >> "$ANDON_USAGE"`;
/** Says `project.reached(name)`, then waits for `project.release(name)`. */
export const pause = (name) =>
  `echo $$ > "$HOME/${name}.reached"; while [ -d "$HOME" ] && [ ! -e "$HOME/${name}.go" ]; do sleep 0.05; done`;

export const until = (condition) => vi.waitUntil(condition, { timeout: 120_000, interval: 20 });

/** A zombie has ended: a container may have nobody to reap it. */
export function isAlive(pid) {
  const [program, ...args] = process.platform === "linux" ? ["cat", `/proc/${pid}/stat`] : ["ps", "-o", "state=", pid];
  return /^(?:.*\) )?[A-Y]/.test(spawnSync(program, args).stdout);
}

const made = [];
afterAll(async () => {
  for (const one of made.splice(0)) await one.remove();
});

/**
 * A repository with `files` committed on `main`. It is removed when the test file ends.
 * `config` is laid over a contract with the `CASES` check, the scripted agent and one confirming reading.
 * `rounds` holds the agent's shell lines for each round; in later rounds it does nothing.
 */
export function project({ files = {}, config = {}, rounds = [], env = {}, commit = true } = {}) {
  const one = new Project(env);
  made.push(one);
  const contract = {
    agent: { command: 'sh "$HOME/agent.sh"' },
    checks: { tests: CASES },
    ...config,
    limits: { confirm: "1ms", ...config.limits },
  };
  one.write({ "andon.yaml": stringify(contract), ...files });
  one.script(rounds);
  one.git("init", "--quiet", "--initial-branch=main", "--template=");
  if (commit) one.commit("Start");
  return one;
}

class Project {
  #running = new Set();

  constructor(env) {
    this.root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "andon-test-")));
    /** Where andon and git are run. A test may point it at a clone or a worktree. */
    this.dir = path.join(this.root, "repo");
    /** The agent and the checks both have it as $HOME, so it is the place for their notes. */
    this.home = path.join(this.root, "home");
    const own = { HOME: this.home, ANDON_HOME: path.join(this.root, "cache"), TMPDIR: path.join(this.root, "tmp") };
    this.env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", ...own, ...env };
    for (const dir of [this.dir, this.home, own.TMPDIR]) fs.mkdirSync(dir);
    fs.writeFileSync(path.join(this.home, ".gitconfig"), "[user]\nname = Ada\nemail = ada@example.com\n");
  }

  /** Paths count from the repository; `~/` is its home. */
  path(file) {
    return file.startsWith("~/") ? path.join(this.home, file.slice(2)) : path.resolve(this.dir, file);
  }

  write(files) {
    for (const [file, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
      fs.writeFileSync(this.path(file), text);
    }
  }

  /** Undefined where there is no such file. */
  read(file) {
    return fs.existsSync(this.path(file)) ? fs.readFileSync(this.path(file), "utf8") : undefined;
  }

  script(rounds) {
    const arms = rounds.map((lines, at) => `${at + 1})\n${[lines].flat().join("\n")}\n;;`);
    const keepPrompt = 'cat > "$HOME/prompt-$ANDON_ROUND"';
    this.write({ "~/agent.sh": [keepPrompt, "case $ANDON_ROUND in", ...arms, "esac", ""].join("\n") });
  }

  /** What the agent really got on stdin. Undefined if that round never began. */
  prompt(round) {
    return this.read(`~/prompt-${round}`);
  }

  /** Resolves to the id of the shell that waits in `pause(name)`. */
  async reached(name) {
    return Number(await until(() => this.read(`~/${name}.reached`)));
  }

  release(name) {
    this.write({ [`~/${name}.go`]: "" });
  }

  /** The note of each checkout under ANDON_HOME, with its `dir`. */
  checkouts() {
    const parent = path.join(this.env.ANDON_HOME, "checkouts");
    const dirs = fs.readdirSync(parent).map((name) => path.join(parent, name));
    return dirs.map((dir) => ({ dir, ...JSON.parse(this.read(`${dir}/note.json`)) }));
  }

  git(...args) {
    return this.#exec("git", args);
  }

  sh(line) {
    return this.#exec("sh", ["-ec", line]);
  }

  commit(message, files = {}) {
    this.write(files);
    this.git("add", "--all");
    this.git("commit", "--quiet", "--message", message);
  }

  /** Resolves to `{ code, signal, stdout, stderr }`. A last argument may be `{ env, input, cwd }`. */
  andon(...args) {
    return this.start(...args).ended;
  }

  /** With `--json`: resolves to the printed value, with the exit `code` and `stderr` beside its fields. */
  async json(...args) {
    const { code, stdout, stderr } = await this.andon("--json", ...args);
    if (stdout === "") throw new Error(`andon printed no JSON, and exited with ${code}:\n${stderr}`);
    return { ...JSON.parse(stdout), code, stderr };
  }

  /** Starts andon and does not wait: `{ child, ended }`. */
  start(...args) {
    const { env, input, cwd = "." } = typeof args.at(-1) === "object" ? args.pop() : {};
    const child = spawn(process.execPath, [ANDON, ...args], { cwd: this.path(cwd), env: { ...this.env, ...env } });
    const printed = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (text) => {
        printed[stream] += text;
      });
    }
    child.stdin.on("error", () => {}).end(input);
    const ended = new Promise((resolve) => child.on("close", (code, signal) => resolve({ code, signal, ...printed })));
    const started = { child, ended };
    this.#running.add(started);
    ended.then(() => this.#running.delete(started));
    return started;
  }

  async remove() {
    for (const { child, ended } of this.#running) {
      child.kill("SIGKILL");
      await ended;
    }
    await fs.promises.rm(this.root, { recursive: true, force: true, maxRetries: 5 });
  }

  #exec(program, args) {
    return execFileSync(program, args, { cwd: this.dir, env: this.env, encoding: "utf8", stdio: "pipe" }).trimEnd();
  }
}
