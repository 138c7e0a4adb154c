import { decode } from "../../../workspace/encoding.ts";
import type { Unread } from "./court.ts";

export function textIn(bytes: Buffer): string | Unread {
  const text = decode(bytes);
  return text.includes("\0") ? { fault: "is not text" } : text;
}
