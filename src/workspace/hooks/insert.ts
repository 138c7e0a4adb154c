// For a file that belongs to the project or to a hook manager: marked lines go in near its top, and it stays where it is.
import fs from "node:fs";
import path from "node:path";
import { bytesOf, isThere } from "./scripts.ts";

const [BEGIN, MADE, END] = ["# andon: begin", ", and made this file", "# andon: end"];
const BLOCK = new RegExp(`^${BEGIN}(${MADE})?\\r?\\n[\\s\\S]*?^${END}\\r?\\n`, "m");

/** A BOM, the `#!` line or a YAML document's start, and the line by which husky before 9 starts the script anew. */
const HEAD = /^(?:\xef\xbb\xbf)?(?:[\s\S]*?\/husky\.sh.*\r?\n|(?:#.*\r?\n|\r?\n)*---\r?\n|#!.*\r?\n)?/;

export const withoutLines = (file: string): string => bytesOf(file).replace(BLOCK, "");

export function insert(file: string, lines: string, head = ""): string[] {
  if (BLOCK.test(bytesOf(file))) return [];
  const isNew = !isThere(file);
  const block = `${BEGIN}${isNew ? MADE : ""}\n${lines}${END}\n`;
  const text = (isNew ? head : bytesOf(file)).replace(HEAD, (top) => top + block);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text, { encoding: "latin1", mode: head ? 0o755 : 0o644 });
  return [file];
}

export function extract(file: string): string[] {
  const found = BLOCK.exec(bytesOf(file));
  if (!found) return [];
  const rest = withoutLines(file);
  if (found[1] && /^(?:#!.*\n)?$/.test(rest)) fs.rmSync(file);
  else fs.writeFileSync(file, rest, "latin1");
  return [file];
}

/** Whether git would run lines that are put into this hook. */
export function takesLines(file: string): boolean {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  return (
    !stats || (stats.isFile() && (stats.mode & 0o100) > 0 && /^#!.*[/ ](?:ba|da|z|k)?sh\b.*\n/.test(bytesOf(file)))
  );
}
