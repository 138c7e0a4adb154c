// A YAML text that people typed, read against a schema. Every fault names its file and line.
import fs from "node:fs";
import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  type Pair,
  parseDocument,
  type YAMLMap,
} from "yaml";
import type * as z from "zod";
import { AndonError } from "../core/error.ts";
import { oneLine } from "../core/values/text.ts";
import { offsetAfter, typedValue } from "./scalars.ts";
import { typist } from "./typed.ts";

export const INPUT_LIMITS = { bytes: 256 * 1024, nesting: 20, aliases: 100 };

type Key = string | number;

/** Makes the error for a place in the text. */
type At = (offset: number, cause: string, hint: string) => AndonError;

/** Makes the error for the value at `keys`. With `before`, the part of that value before the fault, it names the column. */
export type Blame = ((keys: Key[], cause: string, hint: string, before?: string) => AndonError) & {
  /** The value at `keys`, as YAML. */
  typed?(keys: Key[]): string | undefined;
};

/** Whether what lies under these keys, in lower case, is data: there `1`, `"1"` and `null` differ. */
type IsData = (keys: string[]) => boolean;

/** The keys within a check, or none. */
function inCheck(keys: string[]): string[] {
  const [first, , ...rest] = keys.slice(keys.findIndex((key) => key !== "steps"));
  return first === "checks" ? rest : [];
}

const isCounter: IsData = (keys) =>
  keys.includes("counter") && inCheck(keys)[0] === "counter" && ["output", "facts"].includes(inCheck(keys)[1] ?? "");

const refusal = (name: string, cause: string, hint: string, line = 1): AndonError =>
  new AndonError("contract", `${name}:${line}: ${cause}.`, hint);

function refuseLarge(size: number, name: string): void {
  if (size <= INPUT_LIMITS.bytes) return;
  const cause = `the file is larger than the limit of ${INPUT_LIMITS.bytes / 1024} KB`;
  throw refusal(name, cause, "Move long parts to files of their own.");
}

/** `name` is the path as the person would type it. */
export function readText(file: string, name: string): string {
  const stats = fs.statSync(file);
  if (!stats.isFile()) throw refusal(name, "this is not a file", "Name a text file.");
  refuseLarge(stats.size, name);
  return textOf(fs.readFileSync(file), name);
}

export function textOf(bytes: Buffer, name: string): string {
  refuseLarge(bytes.length, name);
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  const bad = text.split("\n").findIndex((line) => /[\0\ufffd]/.test(line));
  if (bad >= 0) throw refusal(name, "the file is not UTF-8 text", "Save it with the encoding UTF-8.", bad + 1);
  return text;
}

export function parseSource<T>(
  text: string,
  name: string,
  schema: z.ZodType<T>,
  isData = isCounter,
): { value: T; blame: Blame } {
  const lineCounter = new LineCounter();
  const at: At = (offset, cause, hint) =>
    new AndonError("contract", `${name}:${lineCounter.linePos(offset).line || 1}: ${oneLine(cause, 300)}.`, hint);
  const document = documentOf(text, lineCounter, at);
  const [error] = document.errors;
  if (error?.code === "RESOURCE_EXHAUSTION") throw at(error.pos[0], TOO_DEEP, "Flatten it.");
  refuseMisreadings(document.contents, at);
  if (error) throw at(error.pos[0], error.message, HINTS[error.code] ?? YAML_HINT);

  const blame: Blame = (keys, cause, hint, before) => {
    const { offset, node } = find(document, keys);
    const told = `${keys.join(".") || "the file"} ${cause}`;
    if (before === undefined || !isScalar(node)) return at(offset, told, hint);
    const { line, col } = lineCounter.linePos(offsetAfter(text, node, before));
    return new AndonError("contract", `${name}:${line}:${col}: ${oneLine(told, 300)}.`, hint);
  };
  blame.typed = typist(document);
  const result = schema.safeParse(toPlain(document, at, isData) ?? {}, { reportInput: true });
  if (result.success) return { value: result.data, blame };
  throw explain(result.error.issues, [], blame);
}

function documentOf(text: string, lineCounter: LineCounter, at: At): Document.Parsed {
  try {
    return parseDocument(text, {
      schema: "failsafe",
      merge: true,
      uniqueKeys: false,
      prettyErrors: false,
      lineCounter,
    });
  } catch (error) {
    // The parser recurses as it closes blocks.
    throw error instanceof RangeError ? at(lineCounter.lineStarts.at(-1) ?? 0, TOO_DEEP, "Flatten it.") : error;
  }
}

const HINTS: Record<string, string> = {
  TAB_AS_INDENT: "Indent with spaces.",
  BAD_DQ_ESCAPE: "Use single quotes, in which a backslash is a backslash.",
};
const TOO_DEEP = `the nesting is deeper than the limit of ${INPUT_LIMITS.nesting}`;
const YAML_HINT = "Check the indentation, and put a value in quotes if it starts with * or holds `: ` or ` #`.";

/** What YAML would take without a word, and not as it was meant. */
function refuseMisreadings(node: unknown, at: At, depth = 0): void {
  if (!isScalar(node) && !isCollection(node)) return;
  const offset = offsetOf(node);
  if (depth >= INPUT_LIMITS.nesting) throw at(offset, TOO_DEEP, "Flatten it.");
  // `! grep TODO` would lose its `!`, and the check would be turned round.
  if (node.tag) throw at(offset, "a value that starts with ! reads as a YAML tag", "Put it in quotes.");
  if (isCollection(node)) {
    for (const item of node.items) {
      if (isPair(item)) refuseMisreadings(item.key, at, depth + 1);
      refuseMisreadings(isPair(item) ? item.value : item, at, depth + 1);
    }
  } else if (!node.type?.startsWith("QUOTE") && String(node.value).includes("\u00a0")) {
    const hint = "Type a plain space in its place, or put the value in quotes to keep it.";
    throw at(offset, "there is a no-break space, as in text from a web page", hint);
  }
}

const offsetOf = (node: unknown): number => (isNode(node) ? (node.range?.[0] ?? 0) : 0);

const keysTo = ({ key }: Pair, above: string[]): string[] => [...above, String(key).toLowerCase()];

function refuseBadKeys({ items }: YAMLMap, at: At): void {
  const seen = new Set<string>();
  for (const { key } of items) {
    if (!isScalar(key)) throw at(offsetOf(key), "a key must be plain text", YAML_HINT);
    const name = String(key.value);
    if (seen.has(name)) throw at(offsetOf(key), `the key "${name}" is there twice`, "Keep one of them.");
    seen.add(name);
  }
}

/** A key with nothing after it is as good as absent, but a check must not vanish so, nor a predicate. */
function dropBlanks(map: YAMLMap, above: string[], at: At, isData: IsData): void {
  if (isData(above) || inCheck(above).join() === "ensure") return;
  const isChecks = above.at(-1) === "checks" && above.slice(0, -1).every((key) => key === "steps");
  map.items = map.items.filter((pair) => {
    const { key, value } = pair;
    if (!isBlank(value)) return true;
    if (isChecks) throw at(offsetOf(key), `checks.${key} is empty`, "Give it a command, or indent its keys below it.");
    return isData(keysTo(pair, above)) && isScalar(value) && value.value !== "";
  });
}

function toPlain(document: Document, at: At, isData: IsData): unknown {
  let aliases = 0;
  let firstAlias = 0;
  // The library's `visit` copies and freezes the whole path at each node.
  function settle(node: unknown, keys: string[]): void {
    if (isScalar(node)) {
      if (isData(keys)) node.value = typedValue(node);
    } else if (isSeq(node)) {
      for (const item of node.items) settle(item, keys);
    } else if (isMap(node)) {
      refuseBadKeys(node, at);
      dropBlanks(node, keys, at, isData);
      for (const pair of node.items) settle(pair.value, keysTo(pair, keys));
    } else if (isAlias(node)) {
      const offset = offsetOf(node);
      firstAlias ||= offset;
      if (++aliases > INPUT_LIMITS.aliases) throw at(offset, TOO_MANY, "Write the values out.");
      if (!node.resolve(document))
        throw at(offset, `*${node.source} reads as a YAML alias`, `Put it in quotes: "*${node.source}".`);
    }
  }
  settle(document.contents, []);
  try {
    return isBlank(document.contents) ? {} : document.toJS({ maxAliasCount: INPUT_LIMITS.aliases });
  } catch (error) {
    throw at(firstAlias, error instanceof ReferenceError ? TOO_MANY : String(error), "Write the values out.");
  }
}

const TOO_MANY = `the aliases expand past the limit of ${INPUT_LIMITS.aliases}`;

const isBlank = (node: unknown): boolean =>
  node === null || (isScalar(node) && node.type === "PLAIN" && /^(?:|~|null)$/.test(String(node.value)));

/** Where the deepest of `keys` that the text has begins, and its value. */
function find(document: Document, keys: Key[]): { offset: number; node: unknown } {
  let [node, offset]: [unknown, number] = [document.contents, 0];
  for (const key of keys) {
    const isKey = (other: unknown): boolean => String(other).toLowerCase() === String(key).toLowerCase();
    const pairs = isMap(node) ? node.items.filter((item) => isKey(item.key)) : [];
    const pair = pairs.find((item) => String(item.key) === key) ?? pairs.at(-1);
    const start = pair?.key ?? (isSeq(node) ? node.items[Number(key)] : undefined);
    if (!isNode(start)) break;
    [node, offset] = [pair ? pair.value : start, start.range?.[0] ?? offset];
  }
  return { offset, node };
}

const SHAPES: Record<string, string> = { string: "text", array: "a list", object: "a mapping", record: "a mapping" };

function explain(issues: z.core.$ZodIssue[], above: Key[], blame: Blame): AndonError {
  // A misspelt key also leaves the right one missing, and is the better news.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  if (!issue) throw new Error("A schema refused a value and gave no issue.");
  const keys = [...above, ...(issue.path as Key[])];
  if (issue.code === "invalid_union") {
    // The alternative of the right shape is the one that was meant.
    const meant = issue.errors.find((found) => !found.every(isWrongShape)) ?? issue.errors.at(-1) ?? [];
    return explain(meant, keys, blame);
  }
  if (issue.code === "invalid_type" && issue.input === undefined)
    return blame(keys, "is missing", `Add \`${keys.at(-1)}\`.`);
  if (issue.code === "invalid_type" && !issue.message.includes("\n")) {
    return blame(
      keys,
      `must be ${SHAPES[issue.expected] ?? issue.expected}`,
      issue.expected === "string" ? "Put it in quotes." : YAML_HINT,
    );
  }
  const cut = issue.message.lastIndexOf("\n");
  const culprit = issue.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [];
  return blame([...keys, ...culprit], issue.message.slice(0, cut), issue.message.slice(cut + 1));
}

const isWrongShape = (issue: z.core.$ZodIssue): boolean =>
  issue.path.length === 0 &&
  (issue.code === "invalid_type" || (issue.code === "invalid_union" && issue.errors.flat().every(isWrongShape)));
