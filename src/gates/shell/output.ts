// What a call prints, for the few programs with which a line builds its own commands and paths.
import path from "node:path";
import { type Call, FETCHED, isKnown, resolve, UNKNOWN } from "./call.ts";
import { foundBy } from "./find.ts";
import { has, leading, optionsOf, valuesOf } from "./options.ts";

export type Surroundings = { root: string; temp: string; read(file: string): string };

export const isDownload = ({ program }: Call): boolean =>
  /^(?:curl|wget2?|fetch|https?|xh|aria2c|nc|ncat)$/.test(program);

/** The files in which a download is saved. */
export function savedBy(call: Call): string[] {
  const read = optionsOf(call);
  const isWget = call.program.startsWith("wget");
  const named = isWget ? valuesOf(read, "-O", "--output-document") : valuesOf(read, "-o", "--output");
  if (named.length > 0) return named.filter((file) => file !== "-" && file !== "/dev/stdout");
  if (!isWget && !has(read, "-O", "--remote-name")) return [];
  const [dir = "."] = valuesOf(read, "-P", "--directory-prefix", "--output-dir");
  return read.operands.map((url) => path.join(dir, path.basename(url.replace(/[?#].*/s, ""))));
}

const unescaped = (text: string): string => text.replaceAll("\\n", "\n").replaceAll("\\t", "\t");

function printf([format = "", ...values]: string[]): string {
  const [first = "", ...pieces] = unescaped(format).split(/%[sbdq]/);
  if (pieces.length === 0) return first;
  if (format.length * values.length > 100_000) return UNKNOWN;
  return values.map((value, at) => `${at % pieces.length ? "" : first}${value}${pieces[at % pieces.length]}`).join("");
}

export function outputOf(call: Call, { root, temp, read }: Surroundings): string {
  const { program, args, cwd, stdin } = call;
  const options = optionsOf(call);
  const { operands } = options;
  const [first = UNKNOWN] = operands;
  if (isDownload(call)) return savedBy(call).length > 0 ? "" : FETCHED;
  switch (program) {
    case "echo":
      return `${unescaped(args.slice(/^-[neE]+$/.test(args[0] ?? "") ? 1 : 0).join(" "))}\n`;
    case "printf":
      return printf(leading(args).operands);
    case "cat":
      return operands.length === 0 ? stdin : operands.map((file) => (file === "-" ? stdin : read(file))).join("");
    case "tee":
      return stdin;
    case "pwd":
      return cwd;
    case "dirname":
      return isKnown(first) ? path.dirname(first) : UNKNOWN;
    case "realpath":
    case "readlink":
      return resolve(cwd, first);
    case "which":
    case "command":
      return first;
    case "ls":
      return has(options, "-d") ? operands.join("\n") : UNKNOWN;
    case "mktemp":
      return `${temp}/tmp.${UNKNOWN}`;
    case "find":
      return foundBy(call).join("\n");
    case "cd":
    case "true":
      return "";
  }
  if (program === "git" && has(options, "--show-toplevel")) return root;
  if (program === "git" && has(options, "--git-dir", "--git-common-dir")) return `${root}/.git`;
  if (program === "git" && has(options, "--git-path")) return `${root}/.git/${operands[1]}`;
  if (program === "git" && (has(options, "--name-only") || first === "ls-files")) return `./${UNKNOWN}`;
  if (program === "base64" && has(options, "-d", "-D", "--decode") && isKnown(stdin))
    return Buffer.from(stdin, "base64").toString();
  // What a filter makes of a download is still a download.
  return stdin.includes(FETCHED) ? FETCHED : UNKNOWN;
}
