// TOML is spliced as text, which keeps its comments, and the result is held against the values.
import { parse, stringify } from "smol-toml";
import type { Parts } from "../harness.ts";
import { exchange, type Home, type Layout, padded, type Region } from "./regions.ts";
import { type IsPinned, isSame, isTable, merged, pinnedBy, tableIn } from "./values.ts";

export function toml(sections: string[]): Parts["splice"] {
  const isPinned = pinnedBy(sections);
  return (code, harness) => {
    const [mine, theirs] = [code, harness ?? ""].map((text) => tableIn(text, parse));
    if (!mine || !theirs) return undefined;
    const wanted = merged(isPinned, mine, theirs);
    if (isSame(wanted, mine)) return code;
    if (harness !== undefined && isSame(wanted, theirs)) return harness;
    const text = exchange(layOut(code, isPinned), layOut(harness ?? "", isPinned));
    const found = tableIn(text, parse);
    // A pinned key inside an inline table has no lines of its own.
    return found && isSame(bare(found), bare(wanted)) ? text : `${stringify(wanted).trimEnd()}\n`;
  };
}

/** A header may stay behind when its only key goes. */
function bare(value: unknown): unknown {
  if (!isTable(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => [key, bare(inner)] as const);
  return Object.fromEntries(entries.filter(([, inner]) => !isTable(inner) || Object.keys(inner).length > 0));
}

const TOKEN = /"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\r\n]*|\n|\S/gs;

type Statement = { start: number; end: number; key: string };

/** Each header, and each key with its value. */
function statementsOf(text: string): Statement[] {
  const found: Statement[] = [];
  let [depth, isOpen] = [0, false];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "\n") isOpen &&= depth > 0;
    if (token === "\n" || (!isOpen && token.startsWith("#"))) continue;
    const statement = (isOpen && found.at(-1)) || { start: index, end: index, key: "" };
    if (!isOpen) found.push(statement);
    isOpen = true;
    statement.end = index + token.length;
    depth += Number(token === "[" || token === "{") - Number(token === "]" || token === "}");
    if (token === "=") statement.key ||= text.slice(statement.start, index);
  }
  return found;
}

function keysOf(value: unknown): string[] {
  if (Array.isArray(value)) return ["0"];
  const [entry] = isTable(value) ? Object.entries(value) : [];
  return entry ? [entry[0], ...keysOf(entry[1])] : [];
}

function layOut(text: string, isPinned: IsPinned): Layout {
  const isWithin = (keys: string[]): boolean => keys.some((_, at) => isPinned(keys.slice(0, at + 1)));
  const regions: Region[] = [];
  const landmarks = new Map<string, number>();
  let table: { keys: string[]; name: string; home: Home; region?: Region } = { keys: [], name: "", home: { at: 0 } };
  const homes = new Map([
    ["end", { at: text.length }],
    ["", table.home],
  ]);
  for (const { start, end, key } of statementsOf(text)) {
    const value = text.slice(start, end);
    if (key === "") {
      const keys = keysOf(parse(value));
      const name = JSON.stringify(keys);
      const region = isWithin(keys) ? { start, end, home: "end", name, value, before: [] } : undefined;
      table = { keys, name, region, home: { at: end, frame: { parent: "end", open: `\n${value}`, close: "" } } };
      if (!landmarks.has(name)) landmarks.set(name, padded(text, { start, end }).start);
      for (const earlier of regions) earlier.before?.push(name);
      if (region) regions.push(region);
      else homes.set(name, table.home);
    } else if (table.region) {
      Object.assign(table.region, { end, value: text.slice(table.region.start, end) });
    } else {
      const keys = [...table.keys, ...keysOf(parse(`${key} = 0`))];
      if (isWithin(keys)) regions.push({ start, end, home: table.name, name: JSON.stringify(keys), value });
    }
    table.home.at = text.indexOf("\n", end) + 1 || text.length;
  }
  return { text, regions, homes, landmarks };
}
