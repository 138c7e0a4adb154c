// Commands of any language: a script as the program, a shell, an interpreter, and programs that start another.
import { posix as path } from "node:path";
import { resolve } from "./shell.ts";
import { type Call, type Follower, operands, valuesOf } from "./trail.ts";

const WRAPPER =
  /^(env|cross-env|exec|command|time|timeout|nice|nohup|xargs|xvfb-run|npx|bunx|uvx|c8|nyc|dotenv|(uv|poetry|pdm|pipenv|hatch|rye|pixi) run|(npm|pnpm|yarn|bundle) (exec|dlx))$/;
const WRAPPER_OPTION =
  /^(-[ueInprCP]|--(with|extra|group|python|project|directory|package|reporter|include|exclude|env-file|config|from))$/;

/** The command that a wrapper such as `env` or `uv run` starts. */
export function launched({ program, args, dir, env }: Call): Call | undefined {
  const name = path.basename(program);
  const rest = WRAPPER.test(name) ? args : WRAPPER.test(`${name} ${args[0]}`) ? args.slice(1) : [];
  if (name === "command" && /^-[vV]/.test(args[0] ?? "")) return undefined;
  const isSetting = (word: string): boolean => /^\w+=|^[\d.]+[smh]?$/.test(word);
  const at = rest.findIndex(
    (word, index) => !word.startsWith("-") && !isSetting(word) && !WRAPPER_OPTION.test(rest[index - 1] ?? ""),
  );
  const [own, inner] = [rest.slice(0, at), rest[at]];
  if (inner === undefined) return undefined;
  const set = own.filter((word) => /^\w+=/.test(word)).map((word) => word.split(/=(.*)/s, 2));
  const [place = "."] = valuesOf(own, /^(-C|--directory)$/);
  const python = /^uv$|^p/.test(name) && (inner.endsWith(".py") || own.includes("-m"));
  const words = python ? ["python", ...own.filter((word) => word === "-m"), ...rest.slice(at)] : rest.slice(at);
  return {
    program: words[0] ?? "",
    args: words.slice(1),
    dir: resolve(dir, place),
    env: { ...env, ...Object.fromEntries(set) },
  };
}

const SHELL = /^(sh|bash|dash|zsh|ksh|source|\.)$/;
const INTERPRETER = /^(ruby|perl|php|lua|Rscript|pwsh|java|bats|expect)$/;
const CONFIG_OPTION = /^--(config|config-file|configFile|rcfile|cov-config|settings|init-script|ignore-path)$/;
const TAKES_C = /^(vitest|jest|eslint|oxlint|playwright|stylelint|pytest|py\.test|golangci-lint|bandit)$/;

/** Only tools are asked for their configuration: the project's own program may take its input that way. */
const TOOL =
  /^(_?mocha|ava|c8|nyc|prettier|biome|mypy|ruff|flake8|pylint|black|coverage|tox|cargo|mvnw?|gradlew?|semgrep)$/;

/** The files of configuration that a tool's command line names. */
export function configsIn({ program, args, dir }: Call): string[] {
  const name = path.basename(program);
  const named = TAKES_C.test(name) || TOOL.test(name) ? valuesOf(args, CONFIG_OPTION) : [];
  const short = TAKES_C.test(name) ? valuesOf(args, /^-c$/) : [];
  const projects = /^(tsc|vue-tsc|tsgo|pyright)$/.test(name) ? valuesOf(args, /^(-p|--project)$/) : [];
  return [...named, ...short, ...projects].map((file) => resolve(dir, file));
}

export const followPrograms: Follower = async (call, trail) => {
  const { program, args, dir } = call;
  const name = program === "." ? program : path.basename(program);
  async function script(file: string, isShell: boolean): Promise<void> {
    const found = await trail.pin([resolve(dir, file)], "script");
    // A build tool's wrapper is long, and leads to no file that is not pinned by its name.
    if (!found || /(^|\/)(mvnw|gradlew)$/.test(file) || !trail.isNew("script", found.file, dir)) return;
    const shebang = /^\ufeff?#!(.*)/.exec(found.text)?.[1];
    if (isShell || (shebang === undefined ? !found.text.includes("\0") : /\b(ba|da|z|k)?sh\b/.test(shebang))) {
      await trail.line(found.text, dir, found.file);
    }
  }
  if (program.includes("/")) await script(program, false);
  for (const file of configsIn(call)) await trail.pin([file], "setup");
  const [first, ...rest] = operands(args, /^([-+]\w*o|-cp|-classpath|--class-path|-I)$/);
  if (first === undefined) return;
  if (SHELL.test(name)) {
    const isInline = args.slice(0, args.indexOf(first)).some((arg) => /^-\w*c\w*$/.test(arg));
    await (isInline ? trail.line(first, dir) : script(first, true));
  } else if (INTERPRETER.test(name)) await trail.pin([resolve(dir, first)], "script");
  else if (name === "awk")
    await trail.pin(
      valuesOf(args, /^-f$/).map((file) => resolve(dir, file)),
      "script",
    );
  else if (name === "go" && first === "run") {
    const [target = "."] = operands(rest, /^-(tags|ldflags|mod)$/);
    await trail.pin(
      [target, `${target}/main.go`].map((file) => resolve(dir, file)),
      "script",
    );
  }
};
