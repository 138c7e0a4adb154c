import fs from "node:fs";
import path from "node:path";
import { agents } from "../agents/index.ts";
import type { Check } from "../checks/check.ts";
import { formats } from "../checks/formats/index.ts";
import { AndonError } from "../core/error.ts";
import { isOpenEnded } from "../core/terms.ts";
import { expandEnv } from "../workspace/environment.ts";
import { isOnPath } from "../workspace/path.ts";
import { CONFIG } from "../workspace/project.ts";
import type { Contract } from "./contract.ts";
import { withHeldOut } from "./held-out.ts";
import { sandboxIn } from "./sandbox.ts";
import { configSchema, limitFields } from "./schema.ts";
import { type Blame, parseSource, readText } from "./source.ts";
import { loadTask, type Task } from "./task.ts";

export type Request = {
  /** A task file or a goal. */
  task?: string;
  target?: string[];
  /** As typed on the command line. They outrank the task's and the config's. */
  limits?: Record<string, string>;
  /** Go on without a person's approval of new tests. */
  yes?: boolean;
  testsFirst?: boolean;
};

/** The nearest `andon.yaml`, from `cwd` up to the top of the repository. */
export function findConfig(root: string, cwd: string): string {
  for (let dir = cwd; ; dir = path.dirname(dir)) {
    if (fs.existsSync(path.join(dir, CONFIG))) return path.join(dir, CONFIG);
    const near = fs.readdirSync(dir).find((name) => /^\.?andon\.ya?ml(?:\.txt)?$/i.test(name));
    if (near) throw new AndonError("contract", `There is no ${CONFIG} in ${dir}.`, `Rename ${near} to ${CONFIG}.`);
    if (dir === root || dir === path.dirname(dir)) break;
  }
  throw new AndonError("contract", `There is no ${CONFIG} in ${cwd} or above it.`, "Run `andon init` to write one.");
}

/** The first agent that is installed. */
export const installedAgent = (): string | undefined =>
  agents.find(({ program }) => program !== undefined && isOnPath(program))?.name;

/** An `andon.yaml`: the folder from which its paths count, its name in errors, and its text. With gates it needs no checks. */
export type ConfigText = { dir: string; name: string; text: string; hasGates?: boolean };

export function nearestConfig(root: string, cwd: string): ConfigText {
  const file = findConfig(root, cwd);
  const name = path.relative(cwd, file);
  return { dir: path.dirname(file), name, text: readText(file, name) };
}

export function loadContract(root: string, cwd: string, request: Request = {}, given?: ConfigText): Contract {
  const task = loadTask(cwd, request.task);
  const { dir, name, text } = given ?? nearestConfig(root, cwd);
  const { value: config, blame } = parseSource(text, name, configSchema);
  const { front } = task;

  const checks = Object.entries({ ...config.checks, ...front.checks }).map(([name, check]) => ({ name, ...check }));
  if (checks.length === 0 && !(given && (given.hasGates || config.gates)))
    throw blame(["checks"], "is missing or empty", "Add one, as in `checks: {tests: npm test}`.");
  const staysInside = (place: string, keys: (string | number)[], from: Blame = blame): void => {
    if (path.relative(root, path.join(dir, place)).split(path.sep)[0] !== "..") return;
    throw from(keys, "leaves the repository", `Count it from the folder that holds ${CONFIG}.`);
  };
  for (const [index, place] of (config.copy ?? []).entries()) staysInside(place, ["copy", index]);
  for (const check of checks) {
    const from = front.checks?.[check.name] ? task.blame : blame;
    staysInside(check.dir ?? ".", ["checks", check.name, "dir"], from);
    for (const key of ["from", "coverage"] as const) {
      for (const glob of check[key] ?? [])
        staysInside(path.join(check.dir ?? ".", glob), ["checks", check.name, key], from);
    }
  }
  for (const [index, place] of (front.context ?? []).entries()) staysInside(place, ["context", index], task.blame);
  // A variable that is not set is refused now, with its line, and not when the first command needs it.
  expandEnv(config.env ?? {}, { ANDON_SLOT: "1", PWD: "." }, (key, cause, hint) => blame(["env", key], cause, hint));

  const place = { root, dir, copied: (config.copy ?? []).map((copied) => path.resolve(dir, copied)) };
  const placed = checks.map((check) =>
    withHeldOut(withPin(check), place, (front.checks?.[check.name] && task.blame) || blame),
  );
  const aim = {
    goal: task.goal,
    target: [...(front.target ?? []), ...(request.target ?? [])],
    own: Object.keys(front.checks ?? {}),
  };

  return {
    project: path.relative(root, dir),
    ladder: front.agent ?? config.agent ?? [{ use: installedAgent() ?? agents[0]?.name }],
    setup: config.setup,
    build: config.build,
    rules: { project: path.relative(root, dir), tiers: config.gates ?? {}, own: [], broken: [] },
    copy: config.copy ?? [],
    env: config.env ?? {},
    parallel: config.parallel ?? false,
    sandbox: sandboxIn(config.sandbox, placed, place, blame),
    checks: placed,
    limits: { ...config.limits, ...front.limits, ...typedLimits(request.limits ?? {}) },
    ...aim,
    task: task.file && path.relative(dir, fs.realpathSync(task.file)),
    testsFirst: isOpenEnded(aim) && request.testsFirst !== false ? (request.yes ? "yes" : "approve") : undefined,
    context: readContext(task, dir),
    scope: front.scope ?? [],
    protect: [...(config.protect ?? []), ...(front.protect ?? [])],
    unprotect: [...(config.unprotect ?? []), ...(front.unprotect ?? [])],
  };
}

/** A linter's findings in a test file can only be fixed there. */
const withPin = (check: Check): Check => ({
  ...check,
  pin: check.pin ?? (formats.some(({ name, lint }) => lint && name === check.report) ? "config" : "all"),
});

function typedLimits(typed: Record<string, string>): Contract["limits"] {
  const { data, error } = limitFields.safeParse(typed);
  if (data) return data;
  const [cause, hint = ""] = error.issues[0]?.message.split("\n") ?? [];
  throw new AndonError("usage", `--${error.issues[0]?.path.join("")} ${cause}.`, hint);
}

function readContext({ front, blame }: Task, dir: string): Contract["context"] {
  return (front.context ?? []).map((file, index) => {
    if (blame && !fs.existsSync(path.join(dir, file))) {
      throw blame(
        ["context", index],
        `names ${file}, which is not there`,
        `Paths count from the folder that holds ${CONFIG}.`,
      );
    }
    return { file, text: readText(path.join(dir, file), file) };
  });
}
