// A line that deletes or moves a folder, or names files by a glob, touches files that it never spells out.
import fs from "node:fs";
import path from "node:path";
import type { Write } from "../shell/call.ts";
import { covers, liesIn } from "../shell/globs.ts";

/** How many names of one folder are looked at. */
const MOST_LISTED = 5_000;
const UNLISTED = new Set(["node_modules", ".git", ".venv"]);

const listed = new WeakMap<Write, string[]>();

function filesIn(write: Write): string[] {
  const cached = listed.get(write);
  if (cached) return cached;
  const files: string[] = [];
  const folders = fs.existsSync(`${write.file}/`) ? [write.file] : [];
  for (const folder of folders) {
    if (files.length + folders.length > MOST_LISTED) break;
    if (UNLISTED.has(path.basename(folder))) continue;
    for (const entry of fs.readdirSync(folder, { withFileTypes: true }))
      (entry.isDirectory() ? folders : files).push(path.join(folder, entry.name));
  }
  listed.set(write, files);
  return files;
}

/** `bases` are the fixed starts of a gate's globs. Where a glob has none that tells, the disk is asked. */
export function reaches(write: Write, bases: string[], root: string, isMatch: (file: string) => boolean): boolean {
  const { file, how, isDeep } = write;
  if (how === "mode" || !file.startsWith("/")) return false;
  if (bases.some((base) => covers(file, base) && (isDeep || liesIn(file, base)))) return true;
  const spelledOut = (base: string): string => path.join(base, ...file.split("/").slice(base.split("/").length));
  if (file.includes("*") && bases.some((base) => liesIn(file, base) && isMatch(spelledOut(base)))) return true;
  return isDeep === true && file.startsWith(`${root}/`) && filesIn(write).some(isMatch);
}
