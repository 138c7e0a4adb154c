// A call's arguments, as options and operands.
import type { Call } from "./call.ts";

const KUBE = "-n --namespace --context --kube-context --kubeconfig --cluster --user -s --server -l --selector -o";
const NPM = "--prefix -w --workspace --registry --tag --access --otp --loglevel --userconfig";
const DOCKER = "-H --host --context --config --log-level -f --file -p --project-name --profile --env-file -t --tag";
const MAVEN = "-pl --projects -rf --resume-from -P --activate-profiles -f --file -s --settings -l --log-file -D -T";
const GRADLE = "-x --exclude-task -p --project-dir --tests";
const FORMATTER = "-c --config --config-path --ignore-path --ignore-pattern --exclude --extend-exclude";

/** The options that take the next word as their value. Only those that could be misread are needed. */
const VALUED: Record<string, string> = {
  git: "-C -c --git-dir --work-tree --namespace --config-env",
  "git commit": "-m --message -F --file -C -c -t --author --date --fixup --squash --trailer --reuse-message -u= -S=",
  "git merge": "-m --message -F -s -X",
  "git tag": "-m --message -F",
  "git push": "-o --push-option --repo --receive-pack",
  "git clean": "-e --exclude",
  "git checkout": "-b -B --orphan",
  "git switch": "-c -C --create --orphan",
  "git restore": "-s --source",
  "git stash": "-m --message",
  "git config": "-f --file --type --default",
  "git log": "--grep -S -G",
  "git grep": "-e",
  npm: NPM,
  pnpm: "-C --dir -F --filter --registry --tag --access --otp",
  yarn: "--cwd --registry --tag --access --from --include --exclude",
  bun: "--cwd -F --filter",
  cargo: "-p --package --manifest-path --config -Z --color",
  uv: "--directory --project",
  poetry: "-C --directory",
  docker: DOCKER,
  "docker system": "--filter",
  podman: DOCKER,
  "podman system": "--filter",
  terraform: "-out -var -var-file -target",
  "docker-compose": DOCKER,
  kubectl: KUBE,
  oc: KUBE,
  helm: KUBE,
  gh: "-R --repo -X --method -t --title -b --body -f -F --field -H",
  glab: "-R --repo",
  aws: "--profile --region --endpoint-url --output --query",
  gcloud: "--project --account --configuration --zone --region",
  pulumi: "-C --cwd -s --stack",
  cdk: "--profile -a --app -c --context",
  alembic: "-c --config -n -x",
  "redis-cli": "-h -p -a -n -u -s -r -i --user --pass --cacert --cert --key",
  "valkey-cli": "-h -p -a -n -u -s -r -i --user --pass --cacert --cert --key",
  curl: "-o --output --output-dir -X --request -H --header -d --data -u -A -w -F -T -m -x -b -c -e --retry --proto",
  wget: "-O --output-document -P --directory-prefix -o -T -t -U --header",
  cp: "-t --target-directory -S",
  mv: "-t --target-directory -S",
  ln: "-t --target-directory -S",
  install: "-t --target-directory -m -o -g",
  rsync: "-e --exclude --include --filter -f --exclude-from",
  sed: "-e --expression -f --file",
  perl: "-e -E -I -M",
  ruby: "-e -I -r",
  touch: "-d -r -t",
  truncate: "-s --size -r",
  shred: "-n -s",
  sort: "-o --output -k -t",
  mktemp: "-p",
  mvn: MAVEN,
  mvnw: MAVEN,
  gradle: GRADLE,
  gradlew: GRADLE,
  sqlite3: "-cmd -init -separator -newline -nullvalue",
  tar: "-C --directory -f --file --exclude",
  unzip: "-d",
  prettier: FORMATTER,
  eslint: FORMATTER,
  stylelint: FORMATTER,
  biome: FORMATTER,
  ruff: FORMATTER,
  black: FORMATTER,
};

/** These spell long options with one dash, so `-name` is no bundle. */
const ONE_DASH = new Set([
  "find",
  "go",
  "java",
  "terraform",
  "tofu",
  "terragrunt",
  "openssl",
  "ffmpeg",
  "sqlite3",
  "mvn",
  "mvnw",
]);

export const isBundle = (program: string, arg: string): boolean =>
  /^-[a-z\d]{1,62}$/i.test(arg) && !ONE_DASH.has(program);

export const lookUp = <T>(table: Readonly<Record<string, T>>, key: string): T | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

export type Options = {
  /** With their dashes, and out of their bundles. */
  options: { name: string; value?: string }[];
  operands: string[];
};

/** There are no more letters and digits than this. */
const LONGEST_BUNDLE = 62;

/** Reads the option at `at` into `options`, and returns the place of the next word. */
function readOption(program: string, args: string[], at: number, valued: string[], { options }: Options): number {
  const arg = args[at] ?? "";
  if (arg.startsWith("--") || ONE_DASH.has(program)) {
    const equals = arg.indexOf("=");
    if (equals > 0) options.push({ name: arg.slice(0, equals), value: arg.slice(equals + 1) });
    else options.push({ name: arg, value: valued.includes(arg) ? args[++at] : undefined });
    return at + 1;
  }
  for (let letter = 1; letter <= LONGEST_BUNDLE && /[a-z\d]/i.test(arg[letter] ?? ""); letter++) {
    const name = `-${arg[letter]}`;
    // These take a value only where it is attached, as in `git commit -uno`.
    if (valued.includes(`${name}=`)) return at + 1;
    if (valued.includes(name)) {
      options.push({ name, value: arg.slice(letter + 1) || args[++at] });
      break;
    }
    options.push({ name });
  }
  return at + 1;
}

/** The options before the first operand. The operands are all the rest, as it was typed. */
export function leading(args: string[], valued = ""): Options {
  const read: Options = { options: [], operands: [] };
  const names = valued.split(" ");
  let at = 0;
  while (/^-./.test(args[at] ?? "") && args[at] !== "--") at = readOption("", args, at, names, read);
  return { ...read, operands: args.slice(args[at] === "--" ? at + 1 : at) };
}

const known = new WeakMap<Call, Options>();

export function optionsOf(call: Call): Options {
  const cached = known.get(call);
  if (cached) return cached;
  const { program, args } = call;
  const read: Options = { options: [], operands: [] };
  let valued = lookUp(VALUED, program)?.split(" ") ?? [];
  for (let at = 0; at < args.length; ) {
    const arg = args[at] ?? "";
    if (arg === "--") {
      if (at + 1 < args.length) read.options.push({ name: arg });
      read.operands = read.operands.concat(args.slice(at + 1));
      break;
    }
    if (/^-./.test(arg)) at = readOption(program, args, at, valued, read);
    else {
      if (read.operands.length === 0) {
        // Git's own options end at its subcommand.
        valued = lookUp(VALUED, `${program} ${arg}`)?.split(" ") ?? (program === "git" ? [] : valued);
      }
      read.operands.push(arg);
      at++;
    }
  }
  known.set(call, read);
  return read;
}

export const has = ({ options }: Options, ...names: string[]): boolean =>
  options.some(({ name }) => names.includes(name));

export const valuesOf = ({ options }: Options, ...names: string[]): string[] =>
  options.flatMap(({ name, value }) => (names.includes(name) ? (value ?? []) : []));

/** The options that git itself takes, and then its subcommand with the rest. */
export const gitOptions = ({ args }: Call): Options => leading(args, VALUED.git);
