// The shell line with which an agent calls `andon hook`.

import fs from "node:fs";
import { inQuotes } from "../../core/quoting.ts";
import { findOnPath } from "../../workspace/path.ts";

const quoted = (word: string): string => (/^[\w./-]+$/.test(word) ? word : inQuotes(word));

/** This very andon, whatever PATH holds. */
const self = (): string => [process.execPath, fs.realpathSync(process.argv[1] ?? ".")].map(quoted).join(" ");

/** It also tells andon's entry from the others in a settings file. */
export const FAILED = "andon could not clear this call";

/** Agents let a call go on after most failures of a hook, a missing program among them. After exit 2 none does. */
const orRefuse = (line: string, hint: string): string => `${line} || { echo '${FAILED}${hint}' >&2; exit 2; }`;

export const runLine = (agent: string, socket: string): string =>
  orRefuse(`${self()} hook ${agent} --socket ${quoted(socket)}`, ".");

/** What npx and npm scripts put on PATH is gone by the time that an agent starts. */
export function installedLine(agent: string): { line: string; note: string } {
  const call = `andon hook ${agent}`;
  const hint = ". If andon was not found, a person must put it on PATH.";
  if (findOnPath("andon")?.includes("/node_modules/.bin/") === false) {
    const note =
      "The hook calls `andon` on PATH. For a teammate without it, commands and edits are refused until it is there.";
    return { line: orRefuse(call, hint), note };
  }
  return {
    line: orRefuse(`if command -v andon >/dev/null; then ${call}; else ${self()} hook ${agent}; fi`, hint),
    note: `\`andon\` is not on PATH, so the hook falls back to the absolute path ${self()}. A teammate needs andon on PATH; put it there yourself and install again before you commit the file.`,
  };
}
