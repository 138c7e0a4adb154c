// Two things that need a YAML scalar as it was typed: its type, and the place of a character in it.
import type { Scalar } from "yaml";

/** For data. Only what JSON would also call a number is one, so `007` and `1.2.3` stay text. */
export function typedValue({ type, value }: Scalar): unknown {
  if (type !== "PLAIN" || typeof value !== "string") return value;
  if (/^(?:|~|null)$/i.test(value)) return null;
  if (/^(?:true|false)$/i.test(value)) return value.toLowerCase() === "true";
  const isNumber = /^[+-]?(?:(?:0|[1-9]\d*)(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?$/i.test(value);
  return isNumber && Number.isFinite(Number(value)) ? Number(value) : value;
}

/** Where in `text` the value goes on after `before`. Folding changes only white space, and quoting only adds. */
export function offsetAfter(text: string, { type, range, value }: Scalar, before: string): number {
  const [start = 0, end = 0] = range ?? [];
  let at = type?.startsWith("BLOCK") ? text.indexOf("\n", start) : type === "PLAIN" ? start : start + 1;
  const solid = String(value).replace(/\s/g, "");
  const passed = before.replace(/\s/g, "").length;
  for (const char of solid.slice(0, passed + 1).split("")) {
    const found = text.indexOf(char, at);
    if (found >= 0 && found < end) at = found + 1;
  }
  return passed < solid.length ? at - 1 : at;
}
