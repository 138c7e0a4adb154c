// Reads and writes files in a folder whose links cannot be trusted.
import fs from "node:fs";
import path from "node:path";

export type Content = { bytes: Buffer; mode: number };

/** The first part of `file` that is a link, or that is no folder where one is needed, or no file at the end. */
export function obstacleTo(root: string, file: string): string | undefined {
  const parts = file.split("/");
  if (parts.some((part) => part === ".." || part.toLowerCase() === ".git")) return file;
  for (let depth = 1; depth <= parts.length; depth += 1) {
    const place = parts.slice(0, depth).join("/");
    const stats = fs.lstatSync(path.join(root, place), { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!(depth < parts.length ? stats.isDirectory() : stats.isFile())) return place;
  }
  return undefined;
}

export const statPlain = (root: string, file: string): fs.Stats | undefined =>
  obstacleTo(root, file) ? undefined : fs.statSync(path.join(root, file), { throwIfNoEntry: false });

/** No program can set this time. */
export const changedAt = (root: string, file: string): number | undefined => statPlain(root, file)?.ctimeMs;

export function readPlain(root: string, file: string): Content | undefined {
  const stats = statPlain(root, file);
  return stats && { bytes: fs.readFileSync(path.join(root, file)), mode: stats.mode & 0o777 };
}

/** Writes or removes `file`. An obstacle is removed, never followed, so ask for one first where it may be a person's. */
export function putPlain(root: string, file: string, content: Content | undefined): void {
  const place = path.join(root, file);
  fs.rmSync(path.join(root, obstacleTo(root, file) ?? file), { recursive: true, force: true });
  if (!content) return;
  fs.mkdirSync(path.dirname(place), { recursive: true });
  fs.writeFileSync(place, content.bytes, { mode: content.mode, flag: "wx" });
}
