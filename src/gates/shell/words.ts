// A word of the line, as the words that the shell would make of it.
import { forEachChild, type ParameterExpansionPart, type SyntaxNode, type Word, type WordPart } from "unbash";
import { UNKNOWN } from "./call.ts";
import type { Budget } from "./limits.ts";

export type Expander = {
  budget: Budget;
  variable(name: string): string | undefined;
  /** Runs the commands within a node, and returns what they print. */
  run(node: SyntaxNode): string;
  /** The name of a file that holds this text. */
  pipe(text: string): string;
};

/** Between the words of a list, such as an array or `$@`. */
export const GAP = "\ufdd2";
// Braces and commas that are syntax, as against quoted ones.
const [OPEN, COMMA, CLOSE] = ["\ufdd3", "\ufdd4", "\ufdd5"];
const BRACES = /\ufdd3([^\ufdd3\ufdd5]*)\ufdd5/;

const marked = (text: string): string => text.replaceAll("{", OPEN).replaceAll(",", COMMA).replaceAll("}", CLOSE);

function parameter(part: ParameterExpansionPart, shell: Expander): string {
  const { operation, prefix, index } = part;
  const value = shell.variable(part.parameter);
  if (operation?.type === "Default") {
    const operand = joined(operation.operand, shell);
    if (operation.operator.endsWith("+")) return value ? operand : UNKNOWN;
    return value || (operation.operator.endsWith("?") ? UNKNOWN : operand);
  }
  forEachChild(part, shell.run);
  if (value === undefined || prefix) return UNKNOWN;
  if (operation) return operation.type === "Remove" && part.text.endsWith("%/}") ? value : UNKNOWN;
  return index && /^\d+$/.test(index.value) ? (value.split(GAP)[Number(index.value)] ?? "") : value;
}

function expandPart(part: WordPart, shell: Expander, isQuoted: boolean): string {
  const split = (text: string): string => {
    shell.budget.spend(text.length);
    return isQuoted ? text : text.replace(/\s+/g, GAP);
  };
  switch (part.type) {
    case "DoubleQuoted":
    case "LocaleString":
      return quoted(part.parts, shell);
    case "SimpleExpansion":
      return split(shell.variable(part.text.slice(1)) ?? UNKNOWN);
    case "ParameterExpansion":
      return split(shell.budget.deeper(() => parameter(part, shell)));
    case "CommandExpansion":
      return split(shell.run(part).trimEnd());
    case "ProcessSubstitution":
      return shell.pipe(shell.run(part));
    case "BraceExpansion": {
      const inner = part.parts?.map((one) =>
        one.type === "Literal" ? marked(one.value) : expandPart(one, shell, false),
      );
      return inner ? OPEN + inner.join("") + CLOSE : marked(part.text);
    }
    default:
      forEachChild(part, shell.run);
      return "value" in part ? part.value : UNKNOWN;
  }
}

export const quoted = (parts: readonly WordPart[], shell: Expander): string =>
  parts.map((part) => expandPart(part, shell, true)).join("");

function textOf(word: Word, shell: Expander, isQuoted: boolean): string {
  const text = word.parts?.map((part) => expandPart(part, shell, isQuoted)).join("") ?? word.value;
  shell.budget.spend(text.length);
  if (!word.text.startsWith("~")) return text;
  return text.replace(/^~([\w+-]*)(?=\/|$)/, (_, user: string) =>
    user === "" || user === "+" ? (shell.variable(user ? "PWD" : "HOME") ?? UNKNOWN) : `/home/${user}`,
  );
}

/** Where the shell does not split, as in an assignment. */
export const joined = (word: Word, shell: Expander): string =>
  textOf(word, shell, true).replaceAll(OPEN, "{").replaceAll(COMMA, ",").replaceAll(CLOSE, "}");

function unbraced(text: string, budget: Budget): string[] {
  const done = new Set<string>();
  const open = [text];
  for (let next = open.pop(); next !== undefined; next = open.pop()) {
    budget.spend(next.length);
    const match = BRACES.exec(next);
    if (!match) done.add(next);
    else {
      const [whole, inner = ""] = match;
      // Of a range, its ends are enough.
      for (const choice of inner.split(inner.includes(COMMA) ? COMMA : "..").reverse())
        open.push(next.slice(0, match.index) + choice + next.slice(match.index + whole.length));
    }
  }
  return [...done];
}

export function expand(word: Word, shell: Expander): string[] {
  const text = textOf(word, shell, false);
  if (text === "") return /["']/.test(word.text) && !word.text.includes("@") ? [""] : [];
  const words = (text.includes(OPEN) ? unbraced(text, shell.budget) : [text]).flatMap((one) => one.split(GAP));
  for (const _ of words.slice(1)) shell.budget.spend();
  return words.filter(Boolean);
}

/** A variable from outside the line, as in `$GIT push`, is taken for the program that it is named after. */
export function expandName(word: Word, shell: Expander): string[] {
  const words = expand(word, shell);
  const named = /^"?\$\{?([A-Z]+)(?:_BIN)?\}?"?$/.exec(word.text)?.[1];
  return named && words[0] === UNKNOWN ? [named.toLowerCase()] : words;
}
