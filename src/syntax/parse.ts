// Syntax trees, for the rules that text alone would get wrong.
import path from "node:path";
import go from "@ast-grep/lang-go";
import java from "@ast-grep/lang-java";
import python from "@ast-grep/lang-python";
import rust from "@ast-grep/lang-rust";
import { Lang, parse as parseWith, registerDynamicLanguage, type SgNode } from "@ast-grep/napi";

export type Node = SgNode;
export type Language = "javascript" | "python" | "go" | "rust" | "java";

/** For each extension, its language and its grammar. TypeScript counts as JavaScript. */
const GRAMMARS: Record<string, [Language, string]> = {
  ...Object.fromEntries([".js", ".jsx", ".mjs", ".cjs"].map((ending) => [ending, ["javascript", Lang.JavaScript]])),
  ...Object.fromEntries([".ts", ".mts", ".cts"].map((ending) => [ending, ["javascript", Lang.TypeScript]])),
  ".tsx": ["javascript", Lang.Tsx],
  ".py": ["python", "python"],
  ".go": ["go", "go"],
  ".rs": ["rust", "rust"],
  ".java": ["java", "java"],
};

export const languageOf = (file: string): Language | undefined => GRAMMARS[path.extname(file).toLowerCase()]?.[0];

let isRegistered = false;

/** Undefined for a file in no known language. Text that does not parse still gives a tree, with errors in it. */
export function parse(file: string, text: string): Node | undefined {
  const [language, grammar] = GRAMMARS[path.extname(file).toLowerCase()] ?? [];
  if (grammar === undefined) return undefined;
  if (language !== "javascript" && !isRegistered) {
    // Only the first call counts, so all go in at once.
    registerDynamicLanguage({ python, go, rust, java });
    isRegistered = true;
  }
  return parseWith(grammar, text).root();
}

const ERROR = { kind: "ERROR" };
// A token that the parser had to invent is an empty leaf. Leaves come first, since reading every node's text is quadratic.
const INVENTED = { all: [{ not: { has: { not: ERROR } } }, { regex: "^$" }] };
const MAY_BE_EMPTY = /content$|fragment$|comment$|^(?:program|module|source_file)$/;

/** The lines, counted from 1, at which the text fails to parse. */
export const faultsIn = (root: Node): number[] =>
  root
    .findAll({ rule: { any: [ERROR, INVENTED] } })
    .filter((node) => !MAY_BE_EMPTY.test(String(node.kind())))
    .map((node) => node.range().start.line + 1);

export const faultIn = (root: Node): number | undefined => faultsIn(root)[0];
