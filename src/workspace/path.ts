import fs from "node:fs";
import path from "node:path";

/** Where andon's own PATH has this program. */
export const findOnPath = (program: string): string | undefined =>
  (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((dir) => dir !== "")
    .map((dir) => path.resolve(dir, program))
    .find((file) => fs.existsSync(file));

export const isOnPath = (program: string): boolean => findOnPath(program) !== undefined;
