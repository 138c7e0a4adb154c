// The files that a call writes or deletes.
import path from "node:path";
import { type Call, resolve, UNKNOWN, type Write } from "./call.ts";
import { foundBy } from "./find.ts";
import { formattedBy } from "./formatters.ts";
import { gitOptions, has, optionsOf, valuesOf } from "./options.ts";
import { isDownload, savedBy } from "./output.ts";
import { deletedIn, writtenIn } from "./scripts.ts";

type Effect = Omit<Write, "by">;

const all = (files: string[], how: Write["how"] = "write", isDeep = false): Effect[] =>
  files.map((file) => ({ file, how, isDeep }));

/** The target may be a file or a folder, and only the disk could tell, so both count. */
function copied(operands: string[], [folder]: string[], isMove: boolean): Effect[] {
  const [sources, target] = folder ? [operands, folder] : [operands.slice(0, -1), operands.at(-1)];
  if (target === undefined || sources.length === 0) return [];
  if (isMove && target === "/dev/null") return all(sources, "delete", true);
  // Which names a glob brings along cannot be told.
  const nameOf = (source: string): string => path.basename(source).replaceAll("*", UNKNOWN);
  const isFolder = folder !== undefined || sources.length > 1 || /(?:^|\/)\.{0,2}$/.test(target);
  return [
    ...all(isMove ? sources : [], "move", true),
    ...all(isFolder ? [] : [target]),
    ...all(target.startsWith("/dev/") ? [] : sources.map((source) => `${target}/${nameOf(source)}`)),
  ];
}

function byGit(call: Call): Effect[] {
  const read = optionsOf(call);
  const [subcommand, ...files] = read.operands;
  if (has(read, "-n", "--dry-run", "--cached")) return [];
  if (subcommand === "rm") return all(files, "delete", has(read, "-r"));
  if (subcommand === "mv") return copied(files, [], true);
  if (subcommand === "restore" && (!has(read, "--staged", "-S") || has(read, "--worktree", "-W"))) return all(files);
  return subcommand === "checkout" && has(read, "--") ? all(call.args.slice(call.args.indexOf("--") + 1)) : [];
}

/** Only the archive knows the names. */
const unpacked = (folders: string[]): Effect[] => all([`${path.join(...folders)}/${UNKNOWN}`]);

function byTar(call: Call): Effect[] {
  const read = optionsOf(call);
  // The first word may be options without their dash.
  const letters = /^[a-z]+$/i.exec(call.args[0] ?? "")?.[0] ?? "";
  if (has(read, "--remove-files")) return all(read.operands.slice(letters ? 2 : 0), "delete", true);
  const isUnpacking = letters.includes("x") || has(read, "-x", "--extract", "--get");
  const isPrinting = letters.includes("O") || has(read, "-O", "--to-stdout");
  return isUnpacking && !isPrinting ? unpacked(valuesOf(read, "-C", "--directory")) : [];
}

function effectsOf(call: Call): Effect[] {
  const { program, args } = call;
  const read = optionsOf(call);
  const { operands } = read;
  if (has(read, "--help", "--version", "--dry-run")) return [];
  if (isDownload(call)) return all(savedBy(call));
  switch (program) {
    case "rm":
      return all(
        operands,
        "delete",
        read.options.some(({ name }) => /^(?:-R$|-r$|--r)/.test(name)),
      );
    case "rimraf":
    case "del-cli":
    case "trash":
      return all(operands, "delete", true);
    case "unlink":
    case "rmdir":
      return all(operands, "delete");
    case "find":
      return args.includes("-delete") ? all(foundBy(call), "delete", true) : [];
    case "tee":
    case "touch":
    case "truncate":
    case "sponge":
      return all(operands);
    case "shred":
      return [...all(operands), ...all(has(read, "-u", "--remove") ? operands : [], "delete")];
    case "tar":
      return byTar(call);
    case "unzip":
      return has(read, "-l", "-t", "-p", "-c", "-v", "-z", "-Z") ? [] : unpacked(valuesOf(read, "-d"));
    case "chmod":
      return all(operands, "mode", has(read, "-R"));
    case "cp":
    case "mv":
    case "ln":
    case "install":
      return copied(operands, valuesOf(read, "-t", "--target-directory"), program === "mv");
    case "rsync": {
      const [target = UNKNOWN] = operands.slice(1).slice(-1);
      if (has(read, "-n") || target.includes(":")) return [];
      if (!read.options.some(({ name }) => name.startsWith("--del"))) return copied(operands, [], false);
      const [source = ""] = operands;
      return all([source.endsWith("/") ? target : `${target}/${path.basename(source)}`], "delete", true);
    }
    case "dd":
      return all(args.filter((arg) => arg.startsWith("of=")).map((arg) => arg.slice(3)));
    case "sort":
      return all(valuesOf(read, "-o", "--output"));
    case "sed":
    case "gsed":
    case "perl":
    case "ruby": {
      // The BSD `sed -i ''` has an empty word before its script.
      const files = operands.filter(Boolean).slice(has(read, "-e", "--expression", "-f", "--file") ? 0 : 1);
      return has(read, "-i", "--in-place") ? all(files) : [];
    }
    case "yq":
      return has(read, "-i", "--inplace") ? all(operands.slice(-1)) : [];
    case "awk":
    case "gawk":
      return operands[0] === "inplace" ? all(operands.slice(2)) : [];
    case "patch":
      return all(operands.slice(0, 1));
    case "git":
      return byGit(call);
  }
  return all(formattedBy(call));
}

/** `code` is a script in another language that the call runs. */
export function writesOf(call: Call, home: string, code = ""): Write[] {
  const cwd = call.program === "git" ? valuesOf(gitOptions(call), "-C").reduce(resolve, call.cwd) : call.cwd;
  return [...effectsOf(call), ...(code ? [...all(deletedIn(code, home), "delete", true), ...all(writtenIn(code))] : [])]
    .filter(({ file }) => file !== "")
    .map((effect) => ({ ...effect, file: resolve(cwd, effect.file), by: call }));
}
