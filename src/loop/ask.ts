// The agent's cord: what it wrote to $ANDON_ASK.
import fs from "node:fs";
import type { Question } from "../core/events.ts";
import type { Mask } from "../core/secrets.ts";
import { clip, plain } from "../core/text.ts";

const [MOST_READ, LONGEST] = [64 * 1024, 4_000];

export function readQuestion(file: string, mask: Mask): Question | undefined {
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
  const buffer = Buffer.alloc(MOST_READ);
  const descriptor = fs.openSync(file, "r");
  const size = fs.readSync(descriptor, buffer);
  fs.closeSync(descriptor);
  const text = new TextDecoder().decode(buffer.subarray(0, size)).trim();
  if (text === "") return undefined;

  const safe = (part: string): string => clip(mask(plain(part)), LONGEST);
  const { question, affects, default: fallback } = asObject(text);
  if (typeof question !== "string") return { question: safe(text) };
  if (fallback === undefined || fallback === null) return { question: safe(question) };
  const answer = typeof fallback === "string" ? fallback : JSON.stringify(fallback);
  if (String(affects).toLowerCase() === "internal") return { question: safe(question), default: safe(answer) };
  return { question: safe(`${question}\nThe agent suggests: ${answer}`) };
}

/** A question in plain words is not JSON, and is the usual case. */
function asObject(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}
