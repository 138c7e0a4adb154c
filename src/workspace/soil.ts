// What a reading wrote in its checkout. In the folders that `setup` made it would last, and could decide a later one.
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";

/** Tools fill these as they run, and key what is in them by its source. */
const CACHES = [
  "__pycache__",
  ".cache",
  ".vite",
  ".vite-temp",
  ".tmp",
  ".mypy_cache",
  ".gradle",
  "target",
  "*.tsbuildinfo",
];

const MOST_SKIPPED = 50;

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

/** Every path outside `made` that changed. Git would miss a file that is put back within the second in which it was laid. */
export async function changedSince({ dir, made, stamp }: Ground): Promise<string[]> {
  const skipped = [".git", ...made.slice(0, MOST_SKIPPED)].flatMap((file) => [
    "-o",
    "-path",
    `./${file.replace(/[\\*?[]/g, "\\$&")}`,
  ]);
  const args = [".", "(", ...skipped.slice(1), ")", "-prune", "-o", "-cnewer", stamp, "-print0"];
  // A folder that cannot be entered makes `find` fail, after it has listed that folder and all the rest.
  const { stdout } = await promisify(execFile)("find", args, { cwd: dir, maxBuffer: 2 ** 30 }).catch((error) => {
    if (typeof error.code !== "number") throw error;
    return error as { stdout: string };
  });
  return stdout
    .split("\0")
    .slice(0, -1)
    .map((file) => path.normalize(file));
}

/** Removes what is new, caches included, and says whether that worked. */
export const scrub = async (ground: Ground): Promise<boolean> =>
  (await find(ground, ["!", "-type", "d", "-newer", ground.stamp, "-delete"])) !== undefined;
