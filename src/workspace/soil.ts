// What a check writes into the folders that `setup` made would outlive its reading, and could decide a later one.
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";

/** Tools fill these as they run, and key what is in them by its source. */
const CACHES = ["__pycache__", ".cache", ".vite", ".vite-temp", ".tmp", ".mypy_cache", ".gradle", "*.tsbuildinfo"];

const isCache = ["(", ...CACHES.flatMap((name) => ["-o", "-name", name]).slice(1), ")"];

/** Files that are newer than `stamp`, at or below `made`, in the folder `dir`. */
export type Ground = { dir: string; made: readonly string[]; stamp: string };

/** Undefined where `find` could not look everywhere. */
async function find({ dir, made }: Ground, expression: string[]): Promise<string | undefined> {
  const places = made.map((file) => path.join(dir, file)).filter((file) => fs.existsSync(file));
  if (places.length === 0) return "";
  return promisify(execFile)("find", [...places, ...expression]).then(
    ({ stdout }) => stdout,
    () => undefined,
  );
}

export const isSoiled = async (ground: Ground): Promise<boolean> =>
  (await find(ground, [...isCache, "-prune", "-o", "!", "-type", "d", "-newer", ground.stamp, "-print", "-quit"])) !==
  "";

/** Removes what is new, caches included, and says whether that worked. */
export const scrub = async (ground: Ground): Promise<boolean> =>
  (await find(ground, ["!", "-type", "d", "-newer", ground.stamp, "-delete"])) !== undefined;
