// Programs that run another program.
import { type Call, resolve, UNKNOWN } from "./call.ts";
import { executedBy } from "./find.ts";
import { expectFew } from "./limits.ts";
import { gitOptions, has, leading, lookUp, valuesOf } from "./options.ts";

/** A command as words, or a shell line. */
export type Inner = ({ words: string[] } | { line: string }) & { cwd?: string; stdin?: string };

type Wrapper = {
  /** Its options that take a value. */
  valued?: string;
  /** Operands of its own, before the command. */
  skip?: number;
  /** Options whose value is a shell line, and those whose value is the folder to run in. */
  line?: string;
  dir?: string;
  /** Options with which it runs nothing. */
  idle?: string;
  /** It joins the words to a shell line. */
  joins?: true;
  /** The command runs on another machine, or in a container. */
  isElsewhere?: true;
};

const NPX: Wrapper = { valued: "-p --package -w --workspace --prefix --registry", line: "-c --call" };
const UV: Wrapper = {
  valued: "--with --from --python -p --project --package --extra --group --env-file --spec",
  dir: "--directory",
};
const CONTAINER: Wrapper = {
  valued:
    "-e --env --env-file -u --user -w --workdir -v --volume -p --publish --name --network --net --mount --platform --entrypoint -l --label -m --memory --cpus --index",
  skip: 1,
  isElsewhere: true,
};
const POD: Wrapper = { valued: "-n --namespace -c --container --context", skip: 1, isElsewhere: true };
const each = (names: string, wrapper: Wrapper): Record<string, Wrapper> =>
  Object.fromEntries(names.split(",").map((name) => [name, wrapper]));

const WRAPPERS: Record<string, Wrapper> = {
  ...each("nohup,builtin,setsid,busybox,caffeinate,chronic,unbuffer,noglob,cross-env,corepack,winpty", {}),
  ...each("bundle exec,poetry run,pipenv run,pdm run,hatch run,rye run,composer exec,yarn exec,yarn run", {}),
  ...each("npx,pnpx,bunx,bun x,npm exec,npm x,pnpm dlx,yarn dlx", NPX),
  ...each("uvx,uv run,uv tool run,pipx run", UV),
  ...each("sudo,doas", { valued: "-u --user -g --group -h -p -C -R -T -U", dir: "-D --chdir", idle: "-l" }),
  ...each("timeout,gtimeout", { valued: "-s --signal -k --kill-after", skip: 1 }),
  ...each("docker exec,docker run,docker container exec,docker compose exec,docker compose run", CONTAINER),
  ...each("docker-compose exec,docker-compose run,podman exec,podman run", CONTAINER),
  ...each("kubectl exec,oc exec", POD),
  ...each("su,runuser", { valued: "-u -s", line: "-c --command" }),
  ...each("dotenv,dotenvx run,op run,doppler run", { valued: "-e -f --env-file" }),
  ...each("direnv exec,aws-vault exec,mise exec,taskset,chroot,yarn workspace", { skip: 1 }),
  "pnpm exec": {},
  "conda run": { valued: "-n --name -p --prefix" },
  "heroku run": { valued: "-a --app", isElsewhere: true },
  "git submodule foreach": { joins: true },
  "git bisect run": {},
  env: { valued: "-u --unset", line: "-S --split-string", dir: "-C --chdir" },
  command: { idle: "-v -V" },
  exec: { valued: "-a" },
  time: { valued: "-f --format -o --output" },
  nice: { valued: "-n --adjustment" },
  ionice: { valued: "-c -n" },
  stdbuf: { valued: "-i -o -e" },
  strace: { valued: "-o -e -p -s" },
  flock: { valued: "-w -E", skip: 1, line: "-c --command" },
  script: { skip: 1, line: "-c --command" },
  watch: { valued: "-n --interval", joins: true },
  sshpass: { valued: "-p -f -d -P" },
  ssh: { valued: "-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -R -S -W", skip: 1, joins: true, isElsewhere: true },
};

/** The options before a subcommand that take a value. */
const GLOBAL =
  "-C -c --dir --cwd --prefix --directory --project --filter -F -f --file -p -H --context -n --namespace --profile --env-file --workspace";
/** These run a package's program by its bare name, unless the name is a command of their own. */
const RUNNERS = new Set(["pnpm", "yarn", "bun"]);
const OWN = /^(?:rm|ln|install|unlink|link|add|remove|env|patch|config|run|test|publish)$/;

function unwrap(wrapper: Wrapper, args: string[], cwd: string): Inner[] {
  const { valued, skip = 0, line = "", dir = "", idle = "", joins, isElsewhere } = wrapper;
  const all = `${valued ?? ""} ${line} ${dir}`;
  const first = leading(args[0] === "-" ? args.slice(1) : args, all);
  // Options may follow the host, the user or the lock file too.
  const second = leading(first.operands.slice(skip || (line.includes("--command") ? 1 : 0)), all);
  if (has(first, ...idle.split(" "))) return [];
  const at = isElsewhere ? UNKNOWN : valuesOf(first, ...dir.split(" ")).reduce(resolve, cwd);
  const [text] = [first, second].flatMap((read) => valuesOf(read, ...line.split(" ")));
  if (text !== undefined) return [{ line: text, cwd: at }];
  const words = skip > 0 ? second.operands : first.operands;
  return [joins ? { line: words.join(" "), cwd: at } : { words, cwd: at }];
}

function xargs({ args, stdin }: Call): Inner[] {
  const read = leading(args, "-I -n -P -L -d -E -s -a -j --max-args --max-procs --delimiter --arg-file");
  const [mark = read.operands.includes("{}") ? "{}" : undefined] = valuesOf(read, "-I", "--replace");
  const split = read.operands.indexOf(":::");
  const words = split < 0 ? read.operands : read.operands.slice(0, split);
  const items = split < 0 ? stdin.trim().split(mark ? "\n" : /\s+/) : read.operands.slice(split + 1);
  if (words.length === 0) return [];
  if (!mark) return [{ words: words.concat(items.map((item) => item || UNKNOWN)), stdin: "" }];
  expectFew((items.length * words.join().length + stdin.length * words.join().split(mark).length) / 100);
  return items.map((item) => ({ words: words.map((word) => word.replaceAll(mark, () => item || UNKNOWN)), stdin: "" }));
}

/** An alias that the call itself defines, and what a rebase runs. */
function git(call: Call): Inner[] {
  const read = gitOptions(call);
  const [name, ...rest] = read.operands;
  if (name === "rebase")
    return rest.filter((_, at) => /^(?:-x|--exec)$/.test(rest[at - 1] ?? "")).map((line) => ({ line }));
  const start = `alias.${name}=`;
  return valuesOf(read, "-c")
    .filter((setting) => setting.startsWith(start))
    .map((setting) => ({ line: `git ${setting.slice(start.length)} ${rest.join(" ")}`.replace(/^git !/, "") }));
}

/** `fd PATTERN FOLDER -x COMMAND` */
function fd({ args }: Call): Inner[] {
  const at = args.findIndex((arg) => /^(?:-x|-X|--exec|--exec-batch)$/.test(arg));
  const [, folder = "."] = args.slice(0, at).filter((arg) => !arg.startsWith("-"));
  return at < 0 ? [] : [{ words: [...args.slice(at + 1).filter((arg) => arg !== "{}"), `${folder}/${UNKNOWN}`] }];
}

export function innersOf(call: Call): Inner[] {
  const { program, cwd } = call;
  if (program === "xargs" || program === "parallel") return xargs(call);
  if (program === "find") return executedBy(call).map((words) => ({ words }));
  if (program === "fd") return fd(call);
  if (program === "trap") return call.args.slice(0, 1).map((line) => ({ line }));
  let [name, args] = [program, call.args];
  for (let depth = 0; depth < 3; depth++) {
    const wrapper = lookUp(WRAPPERS, name);
    if (wrapper) return unwrap(wrapper, args, cwd);
    const [next, ...rest] = leading(args, GLOBAL).operands;
    [name, args] = [`${name} ${next}`, rest];
  }
  if (program === "git") return git(call);
  const words = RUNNERS.has(program) ? leading(call.args, GLOBAL).operands : [];
  return words[0] && !OWN.test(words[0]) ? [{ words }] : [];
}
