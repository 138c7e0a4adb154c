// A value in a message: like JSON, and short however large it is.
import type { Cut } from "./input.ts";

const ROOM = 200;

export function preview(value: unknown, cut: Cut, room = ROOM): string {
  if (typeof value === "string") return JSON.stringify(cut(value, Math.max(room, 40)));
  if (value instanceof Date) return value.toJSON();
  if (typeof value !== "object" || value === null) return String(value);
  const isList = Array.isArray(value);
  if (!isList && !(value instanceof Map) && !Object.hasOwn(value, "constructor") && value.constructor !== Object) {
    return cut(String(value), room);
  }
  const keys: unknown[] = isList ? value : value instanceof Map ? [...value.keys()] : Object.keys(value);
  const parts: string[] = [];
  let left = room;
  for (const key of keys) {
    if (left <= 0) break;
    const name = isList ? "" : `${preview(key, cut, 0)}: `;
    const part = isList ? key : value instanceof Map ? value.get(key) : Reflect.get(value, String(key));
    // A large field must leave room for the names of the others.
    parts.push(name + preview(part, cut, Math.floor(keys.length > 1 ? left / 2 : left - 10)));
    left -= (parts.at(-1)?.length ?? 0) + 2;
  }
  if (parts.length < keys.length) parts.push(`… ${keys.length - parts.length} more`);
  return isList ? `[${parts.join(", ")}]` : `{${parts.join(", ")}}`;
}
