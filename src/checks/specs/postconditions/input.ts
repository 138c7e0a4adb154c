// What a predicate or a schema is given: a command's output, or a counter-input.
import { BOUNDS } from "./bounds.ts";
import type { Counter } from "./kind.ts";
import type { Scope } from "./syntax.ts";

/** `json` is for a schema, and `scope` for CEL. `lacks` says why a variable is not in it. */
export type Input = { json?: unknown; scope: Scope; lacks: Record<string, string | undefined> };

/** Cuts a text for a message. It masks first, since half a secret is not recognised. */
export type Cut = (text: string, most: number) => string;

const isObject = (value: unknown): value is Scope => typeof value === "object" && value !== null;

/** The library tells an object's type by its `constructor`, so one with such a key becomes a Map. The rest is shared. */
export function forCel(value: unknown, depth = 0): unknown {
  if (!isObject(value)) return value;
  if (depth >= BOUNDS.nesting) throw new RangeError(`The output is nested deeper than the limit of ${BOUNDS.nesting}.`);
  const parts = Array.isArray(value) ? value : Object.values(value);
  let changed: unknown[] | undefined;
  for (let at = 0; at < parts.length; at++) {
    if (typeof parts[at] !== "object") continue;
    const part = forCel(parts[at], depth + 1);
    if (part === parts[at]) continue;
    changed ??= [...parts];
    changed[at] = part;
  }
  if (Array.isArray(value)) return changed ?? value;
  if (!changed && !Object.hasOwn(value, "constructor")) return value;
  return new Map(Object.keys(value).map((key, at) => [key, (changed ?? parts)[at]]));
}

export function inputOf({ stdout, stderr }: { stdout?: string; stderr?: string }, facts: Scope, cut: Cut): Input {
  const scope = { stdout, stderr, facts: forCel(facts) };
  if (stdout === undefined) return { scope, lacks: {} };
  try {
    const json: unknown = JSON.parse(stdout);
    return { json, scope: { ...scope, output: forCel(json) }, lacks: {} };
  } catch (error) {
    if (error instanceof RangeError) return { scope, lacks: { output: error.message } };
    const lines = cut(stdout.trimStart(), 600).split("\n").slice(0, 8).join("\n").trimEnd();
    return { scope, lacks: { output: `The output is not JSON. ${lines ? `It begins:\n${lines}` : "It is empty."}` } };
  }
}

/** `output` and `stdout` each stand for the other. What else it leaves out is unknown, and not empty. */
export function counterInput({ output, stdout, stderr, facts }: Counter, real: Scope, cut: Cut): Input {
  const printed = output === undefined ? stdout : JSON.stringify(output);
  const input = inputOf({ stdout: printed, stderr }, { ...real, ...facts }, cut);
  return { ...input, scope: { ...input.scope, stdout: stdout ?? printed } };
}
