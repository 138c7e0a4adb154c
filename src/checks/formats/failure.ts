import type { Origin, Result } from "./format.ts";
import { isLibrary, trimNoise } from "./noise.ts";
import { decodeUri, isAbsolute, projectFile, stripRoot } from "./paths.ts";
import { plain, present } from "./text.ts";

export type Failure = Pick<Result, "message" | "place">;

// Stands for the checkout's root, whose own name may hold spaces.
const ROOT = "/@root/";
const LOCATION = /(?<![\p{L}\w./@%+[\]-])([\p{L}\w./@%+[\]-]{1,1024})(?::|", line )(\d+)/gu;
const SOURCE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|rs|go|rb|php|java|kt|scala|groovy|cs|swift|exs?|[ch](?:pp|c)?|sh|bats|p[lm]|t)$/;
// These runtimes print a file's name without its folder.
const FOLDERLESS = /^[^/]*\.(?:go|java|kt|scala|groovy)$/;

function placeIn(line: string, origin: Origin): string | undefined {
  for (const [, name = "", number] of line.matchAll(LOCATION)) {
    if (!SOURCE.test(name) || FOLDERLESS.test(name)) continue;
    const file = name.startsWith(ROOT) ? decodeUri(name.slice(ROOT.length)) : projectFile(name, origin);
    if (!isAbsolute(file)) return `${file}:${number}`;
  }
  return undefined;
}

/** The innermost frame that lies in the project, or else the first of its lines that the text names. */
function placeOf(text: string, origin: Origin): string | undefined {
  let named: string | undefined;
  for (const line of stripRoot(plain(text), origin, ROOT).split("\n")) {
    const place = isLibrary(line) || line.includes(":\\") ? undefined : placeIn(line, origin);
    if (!place) continue;
    if (/^\s*(?:at|❯) | panicked at /.test(line)) return place;
    // Python prints the innermost frame last.
    if (!named || place.includes(".py:")) named = place;
  }
  return named;
}

const UNSEEN = "The lines of the diff that look equal differ in colour codes, line ends or trailing spaces.";

/** Whether a diff takes lines out and puts the same in. What told them apart was trimmed, here or by the runner. */
function hasBlindDiff(message: string): boolean {
  const runs: { sign: string | undefined; lines: string[] }[] = [];
  for (const line of message.split("\n")) {
    const [, sign, text = ""] = /^(?:E {3})? *([+-])(.*)/.exec(line) ?? [];
    const last = runs.at(-1);
    if (last && last.sign === sign) last.lines.push(text);
    else runs.push({ sign, lines: [text] });
  }
  return runs.some(({ sign, lines }, at) => {
    const next = runs[at + 1];
    return sign && next?.sign && lines.join("") !== "" && lines.join("\n") === next.lines.join("\n");
  });
}

/** The message and place of a failure, from what the runner printed about it. */
export function failure(text: string, origin: Origin): Failure {
  const trimmed = trimNoise(text, origin);
  const message = hasBlindDiff(trimmed) ? `${trimmed}\n${UNSEEN}` : trimmed;
  const place = placeOf(text, origin);
  return { ...(message && { message }), ...(place && { place }) };
}

const squeeze = (text: string): string => plain(text).replace(/\s+/g, "");

/** A summary and its details, with the summary left out where the details repeat it. */
export function withDetails(summary: string | undefined, details: string | undefined): string {
  const headline = summary?.trim().split("\n", 1)[0] ?? "";
  if (details && squeeze(details).includes(squeeze(headline.slice(0, 200)))) return details;
  return present([summary, details]).join("\n");
}

/** Adds the compared values above the stack, unless the text already shows both or a diff of them. */
export function withValues(text: string, expected: string | undefined, actual: string | undefined): string {
  if (expected === undefined || actual === undefined) return text;
  const frames = text.search(/\n[ \t]+at /);
  const head = frames === -1 ? text : text.slice(0, frames);
  const shown = (value: string): boolean => head.includes(value.replace(/^['"]|['"]$/g, ""));
  if (/^[ \t]*[+-]+ (?:actual|expected)/im.test(head) || (shown(expected) && shown(actual))) return text;
  return `${head.trimEnd()}\nexpected: ${expected}\nactual: ${actual}${text.slice(head.length)}`;
}
