import type * as z from "zod";
import { ReportError } from "./format.ts";
import { MAX_DEPTH, tooDeep } from "./limits.ts";
import { lineAt, plain } from "./text.ts";

/** Where the string that opens at `start` closes. JSON's strings hold no line end, so a broken one ends there. */
function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"' && text[at] !== "\n") at += text[at] === "\\" ? 2 : 1;
  return at;
}

/** Where the object that opens at `start` ends. It refuses deep nesting before anything is built. */
function endOfObject(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (char === '"') at = endOfString(text, at);
    else if ((char === "{" || char === "[") && ++depth > MAX_DEPTH) throw tooDeep(lineAt(text, at));
    else if ((char === "}" || char === "]") && --depth === 0) return at + 1;
  }
  throw new ReportError("the JSON is cut off", lineAt(text, text.trimEnd().length));
}

function parseObject(text: string, start: number, end: number): Record<string, unknown> {
  const source = text.slice(start, end);
  try {
    return JSON.parse(source);
  } catch (error) {
    const { message } = error as SyntaxError;
    // V8 gives either a position or up to ten characters on each side of the fault.
    const excerpt = /\.\.\."(.*)"(?:\.\.\.)? is not valid/s.exec(message)?.[1];
    const offset = /position (\d+)/.exec(message)?.[1] ?? (excerpt ? source.indexOf(excerpt) + 10 : 0);
    const cause = message.replace(/ in JSON at .*| at position .*|, (?:\.\.\.)?".*/s, "");
    throw new ReportError(`malformed JSON: ${cause}`, lineAt(text, start + Number(offset)));
  }
}

/** The one JSON object in `raw` that has `key`. Banners and logs may surround it. */
export function readJson<Shape>(raw: string, key: string, schema: z.ZodType<Shape>): Shape {
  const text = plain(raw);
  const opening = /^[ \t]*\{\s*"/gm;
  let found: { value: unknown; start: number } | undefined;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const start = match.index;
    opening.lastIndex = endOfObject(text, start);
    if (!text.slice(start, opening.lastIndex).includes(`"${key}"`)) continue;
    const value = parseObject(text, start, opening.lastIndex);
    if (!(key in value)) continue;
    if (found) throw new ReportError("a second report follows the first; write each to a file", lineAt(text, start));
    found = { value, start };
  }
  if (!found) throw new ReportError(text.trim() ? `no JSON object with "${key}"` : "it is empty", 1);
  const checked = schema.safeParse(found.value);
  if (checked.success) return checked.data;
  const [issue] = checked.error.issues;
  throw new ReportError(`${issue?.path.join(".")}: ${issue?.message}`, lineAt(text, found.start));
}
