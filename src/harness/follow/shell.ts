// The simple commands of a shell text, each with the folder in which it runs.
import { posix as path } from "node:path";
import { forEachChild, parse, type SyntaxNode, type Word, type WordPart } from "unbash";
import { operands } from "./trail.ts";

/** Stands for the top of the repository in a path that the shell would have made absolute. */
const TOP = "/\0";
const UNKNOWN = "\0?";

/** A path from the top of the repository. For one outside it, the base has no file. */
export function resolve(dir: string, file: string): string {
  const [from, rest] = file.startsWith(TOP) ? [".", `.${file.slice(TOP.length)}`] : [dir, file];
  return rest.startsWith("/") || rest.includes("\0") ? ".." : path.join(from, rest).replace(/\/$/, "");
}

export type Command = { words: string[]; dir: string; env: Record<string, string> };

/** `script` is the file that holds the text, which it may ask for as `$0`. */
export function commandsIn(text: string, start: string, script?: string): Command[] {
  const commands: Command[] = [];
  const variables = new Map(script ? ["0", "BASH_SOURCE"].map((name) => [name, `${TOP}/${script}`]) : []);
  let dir = start;
  /** What the last command printed, for those with which scripts find their way. */
  let printed = UNKNOWN;

  const variable = (name: string): string | undefined => (name === "PWD" ? `${TOP}/${dir}` : variables.get(name));
  const expand = (word: Word): string => word.parts?.map(expandPart).join("") ?? word.value;
  function expandPart(part: WordPart): string {
    if (part.type === "DoubleQuoted") return part.parts.map(expandPart).join("");
    if (part.type === "SimpleExpansion") return variable(part.text.slice(1)) ?? UNKNOWN;
    if (part.type === "ParameterExpansion") {
      const [value, { operation }] = [variable(part.parameter), part];
      if (operation?.type === "Default") return value ?? expand(operation.operand);
      if (operation?.type === "Remove" && part.text.endsWith("%/*}") && value) return path.dirname(value);
      return (!operation && value) || UNKNOWN;
    }
    if ("script" in part && part.script) {
      apart(part.script);
      return printed;
    }
    return "value" in part ? part.value : UNKNOWN;
  }
  function output([program, ...args]: string[]): string {
    const [first = UNKNOWN] = operands(args);
    if (program === "pwd") return `${TOP}/${dir}`;
    if (program === "dirname") return path.dirname(first);
    if (program === "git" && args.includes("--show-toplevel")) return TOP;
    return program === "realpath" || program === "readlink" ? `${TOP}/${resolve(dir, first)}` : UNKNOWN;
  }
  function apart(node: SyntaxNode): void {
    const outer = dir;
    forEachChild(node, visit);
    dir = outer;
  }
  function visit(node: SyntaxNode): void {
    if (node.type === "Subshell" || node.type === "CommandExpansion") apart(node);
    else if (node.type === "For") {
      for (const word of node.wordlist?.slice(0, 20) ?? [undefined]) {
        variables.set(node.name.value, word ? expand(word) : UNKNOWN);
        visit(node.body);
      }
    } else if (node.type !== "Command") forEachChild(node, visit);
    else {
      for (const part of [...node.prefix, ...node.args]) {
        if (part.type === "Assignment" && part.value.type === "Word") variables.set(part.name, expand(part.value));
      }
      const words = [node.name, ...node.args].flatMap((word) => {
        if (word?.type !== "Word") return [];
        return /^\$[\w{][^"']*$/.test(word.text) ? expand(word).split(" ") : [expand(word)];
      });
      printed = output(words);
      const place = words[0] === "cd" || words[0] === "pushd" ? operands(words.slice(1))[0] : undefined;
      // Where the folder cannot be told, staying put finds more than giving up.
      if (place !== undefined && resolve(dir, place) !== "..") dir = resolve(dir, place);
      else if (words[0] === "popd" || (words[0] === "cd" && words[1] === "-")) dir = start;
      else if (words.length > 0) commands.push({ words, dir, env: Object.fromEntries(variables) });
    }
  }
  visit(parse(text.replace(/^\ufeff/, "").replaceAll("\r\n", "\n")));
  return commands;
}
