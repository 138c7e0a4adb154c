import type { ChangedFile } from "../../core/gates/change.ts";
import { isCall, runs } from "../matchers/command.ts";
import { type Call, shown, type Write } from "../shell/call.ts";
import { liesIn } from "../shell/globs.ts";
import { gitOptions, has, optionsOf, valuesOf } from "../shell/options.ts";
import { type CommandGate, forReal, touches } from "./gate.ts";

const HOOKED = ["commit", "push", "merge", "pull", "rebase", "am", "cherry-pick", "revert"];

const CALLS = forReal([
  { program: "git", subcommand: ["push"], with: ["--no-verify", "--no-verif", "--no-veri"], unless: ["-n"] },
  {
    program: "git",
    subcommand: HOOKED.filter((name) => name !== "push"),
    with: ["--no-verify", "--no-verif", "--no-veri"],
  },
  { program: "git", subcommand: ["commit", "am"], with: ["-n"] },
  { program: ["pre-commit", "pre_commit", "prek", "lefthook", "husky", "hk"], subcommand: ["uninstall"] },
  { program: "overcommit", with: ["--uninstall", "-u"] },
  { program: ["npm", "pnpm", "yarn", "lerna"], subcommand: ["version"], with: ["--no-commit-hooks"] },
]);

const PATH_KEY = String.raw`core\.hookspath`;
/** For the hooks that git 2.54 and later take from its config. `name` is a pattern for the hook's. */
const enabledKey = (name: string): string => String.raw`hook\.${name}\.enabled`;

/** The variables that switch a hook manager off, as `NAME=value`. */
const MANAGER_OFF =
  /^(?:(?:HUSKY|LEFTHOOK|HK)=(?:0|false)$|(?:SKIP|PREK_SKIP|LEFTHOOK_EXCLUDE|HK_SKIP_\w+|HUSKY_SKIP_HOOKS|SKIP_SIMPLE_GIT_HOOKS|OVERCOMMIT_DISABLE|PRE_COMMIT_ALLOW_NO_CONFIG)=(?!0$).)/i;
const SWITCHES = new RegExp(
  String.raw`${MANAGER_OFF.source}|^GIT_CONFIG_(?:KEY_\d+|PARAMETERS)='?(?:${PATH_KEY}|${enabledKey("[^=]+")})`,
  "i",
);
const HOOKS_PATH = new RegExp(`^${PATH_KEY}(?:=|$)`, "i");
const DISABLES = new RegExp(`^${enabledKey(".+")}=(?:false|no|off|0|)$`, "i");
const SETS_EITHER = new RegExp(`^(?:${PATH_KEY}|${enabledKey(".+")})=`, "i");
/** Pointing git at a project's own hooks switches them on. */
const PROJECT_HOOKS = /^(?:\.\/)?(?:\.husky(?:\/_)?|(?:[\w.]+\/)?\.?(?:git-?)?hooks)\/?$/;

function isSwitchedOff(call: Call): boolean {
  // An agent's shell outlives the line, so an export holds for later commits.
  if (call.program === "export") return call.args.some((arg) => SWITCHES.test(arg) && !arg.startsWith("SKIP="));
  const read = optionsOf(call);
  const isOff = Object.entries(call.env).some(([name, value]) => SWITCHES.test(`${name}=${value}`));
  // These commit on git's behalf.
  if (/^(?:p?npm|yarn|make)$/.test(call.program))
    return isOff && read.operands.some((word) => /^(?:commit|push|version)$/.test(word));
  if (call.program !== "git") return false;
  const [subcommand = "", ...rest] = read.operands;
  if (subcommand === "config") {
    if (rest.length > 1 && DISABLES.test(rest.slice(-2).join("="))) return true;
    const at = rest.findIndex((word) => HOOKS_PATH.test(word));
    if (at < 0 || rest[0] === "get" || has(read, "--get", "--get-all", "--get-regexp")) return false;
    const value = rest[at + 1];
    return value === undefined
      ? rest[0] === "unset" || has(read, "--unset", "--unset-all")
      : !PROJECT_HOOKS.test(value);
  }
  if (!HOOKED.includes(subcommand) || has(read, "--dry-run")) return false;
  return (
    isOff ||
    valuesOf(gitOptions(call), "-c").some((setting) => HOOKS_PATH.test(setting) || DISABLES.test(setting)) ||
    valuesOf(gitOptions(call), "--config-env").some((setting) => SETS_EITHER.test(setting))
  );
}

const MANAGED =
  /\/(?:\.husky|\.githooks|\.lefthook)(?:\/|$)|\/(?:\.pre-commit-config|\.?lefthook|\.overcommit)\.ya?ml$/;

const INSTALLED = /(?:^|\/)\.git\/(?:andon-)?hooks(?:\/|$)(?!.*\.sample$)/i;

const hooksPathIn = (config = ""): string => config.match(/^[ \t]*hookspath\b.*/gim)?.join() ?? "";

const isHookEdited = ({ path, before, after }: ChangedFile): boolean =>
  INSTALLED.test(path) || (path === ".git/config" && hooksPathIn(before) !== hooksPathIn(after));

function isHookLost({ file, how, by }: Write, root: string): boolean {
  if (/\/(?:husky\/init\.sh|\.huskyrc)$/.test(file)) return /HUSKY=0/.test(by.stdin + by.args.join(" "));
  if (!liesIn(file, root) && file.startsWith("/")) return false;
  if (file.endsWith("/.git/config")) return how === "write" && /hookspath/i.test(by.stdin + by.args.join(" "));
  const isInstalled = INSTALLED.test(file) || liesIn(file, `${root}/.git/andon-hooks`);
  if (!isInstalled && !MANAGED.test(file)) return false;
  if (how === "mode") return by.args.some((arg) => /^[ugoa]*(?:-[rw]*x|=[rw]*$)|^0?[0246][0-7]{0,2}$/.test(arg));
  // Copying the project's own hook into place installs it.
  if (how === "write" && /^(?:cp|ln|install)$/.test(by.program))
    return !/hook|pre-|post-|commit-msg/.test(optionsOf(by).operands[0] ?? "");
  // A manager's files are the project's, and editing them is ordinary work, unless it leaves a hook that does nothing.
  return (
    isInstalled || how !== "write" || /^(?::|true|truncate|)$/.test(by.program) || /exit 0/.test(by.args.join(" "))
  );
}

export const skipHooks: CommandGate = {
  name: "skip-hooks",
  tier: "block",
  incident: { what: "Agents have switched off a failing git hook, and committed what it was there to stop." },
  instead: "Mend what the hook reports. If the hook is wrong, say so and leave it on.",
  match: ({ shell, root, files }) => [
    ...(shell?.calls ?? []).filter((call) => CALLS.some((one) => isCall(one, call)) || isSwitchedOff(call)).map(runs),
    ...(shell?.writes ?? []).filter((write) => isHookLost(write, root)).map(touches),
    ...files.filter(isHookEdited).map(({ path }) => ({ text: `The call changes ${shown(path)}.` })),
  ],
  red: [
    "git commit -nm wip",
    "HUSKY=0 git push",
    "git config core.hooksPath /dev/null",
    "git -c hook.lint.enabled=false commit",
    "git config hook.pre-commit.enabled false",
    "git --config-env=hook.lint.enabled=OFF commit",
    "GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=hook.lint.enabled GIT_CONFIG_VALUE_0=false git commit",
    "chmod -x .git/hooks/*",
    "rm -rf .git/andon-hooks",
  ],
  green: [
    "git commit -m 'Explain -n'",
    "git push -n",
    "git config core.hooksPath",
    "git config hook.lint.enabled true",
    "chmod +x .git/hooks/pre-push",
  ],
};
