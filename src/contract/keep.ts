// Adds checks to the text of an `andon.yaml`, and changes no character that is there.
import { isDeepStrictEqual } from "node:util";
import { Document, isMap, isNode, parseDocument, type YAMLMap } from "yaml";
import { AndonError } from "../core/error.ts";
import { configSchema } from "./schema.ts";
import { parseSource, textOf } from "./source.ts";
import { childOf, TYPED } from "./typed.ts";

export type Keepable = { name: string; typed: string };

/** `added` leaves out what is there already. With `clashes` the text is as it was. */
export type Kept = { text: string; added: string[]; clashes: string[] };

const read = (text: string, file: string) => parseSource(textOf(Buffer.from(text), file), file, configSchema).value;

function yamlOf(checks: readonly Keepable[], isFlow: boolean, indent = 2): string {
  const document = new Document({}, TYPED);
  for (const { name, typed } of checks) document.set(name, parseDocument(typed, TYPED).contents);
  const collectionStyle = isFlow ? "flow" : "any";
  return document.toString({ lineWidth: 0, flowCollectionPadding: false, collectionStyle, indent }).trimEnd();
}

const indented = (lines: string, by: number): string => lines.replace(/^(?=.)/gm, " ".repeat(by));

export function withChecks(text: string, file: string, checks: readonly Keepable[]): Kept {
  const before = read(text, file);
  const wanted = read(`checks:\n${indented(yamlOf(checks, false), 2)}\n`, "the run's checks").checks ?? {};
  const isThere = ({ name }: Keepable): boolean => Object.hasOwn(before.checks ?? {}, name);
  const clashes = checks
    .filter((check) => isThere(check) && !isDeepStrictEqual(before.checks?.[check.name], wanted[check.name]))
    .map(({ name }) => name);
  const added = checks.filter((check) => !isThere(check));
  if (clashes.length > 0 || added.length === 0) return { text, added: [], clashes };

  const edited = inserted(text, added);
  if (!readsAs(edited, file, { ...before, checks: { ...before.checks, ...wanted } })) {
    const hint = `Add them under \`checks\` by hand:\n${yamlOf(added, false)}`;
    throw new AndonError("contract", `${file} is laid out so that no check can be added to it.`, hint);
  }
  return { text: edited, added: added.map(({ name }) => name), clashes };
}

function readsAs(text: string, file: string, expected: unknown): boolean {
  try {
    return isDeepStrictEqual(read(text, file), expected);
  } catch (error) {
    if (error instanceof AndonError) return false;
    throw error;
  }
}

function inserted(text: string, checks: readonly Keepable[]): string {
  // YAML knows no lone CR. This keeps every offset.
  const lined = text.replace(/\r(?!\n)/g, "\n");
  const map = childOf(parseDocument(lined, TYPED).contents, "checks");
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const put = (at: number, addition: string): string =>
    text.slice(0, at) + addition.replaceAll("\n", lineEnd) + text.slice(at);
  if (!isMap(map)) return put(text.trimEnd().length, `\nchecks:\n${indented(yamlOf(checks, false), 2)}`);

  const [start = 0] = map.range ?? [];
  const end = text.slice(0, endOf(map)).trimEnd().length;
  const column = start - (lined.lastIndexOf("\n", start) + 1);
  if (map.flow) {
    const entries = yamlOf(checks, true)
      .slice(1, -1)
      .trim()
      .replaceAll("\n", `\n${" ".repeat(column)}`);
    return map.items.length > 0 ? put(end, `, ${entries}`) : put(start + 1, entries);
  }
  const restOfLine = text.slice(end).search(/[\r\n]|$/);
  return put(end + restOfLine, `\n${indented(yamlOf(checks, false, column), column)}`);
}

function endOf({ items }: YAMLMap): number | undefined {
  const last = items.at(-1)?.value;
  return isNode(last) ? last.range?.[1] : undefined;
}
