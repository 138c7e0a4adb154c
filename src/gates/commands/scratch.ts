import path from "node:path";
import { liesIn } from "../shell/globs.ts";
import type { Shell } from "../shell/index.ts";

const TEMP = ["/tmp", "/var/tmp", "/private/tmp", "/var/folders", "/private/var/folders", "/dev/shm"];

export const isBelow = (file: string, folder: string): boolean => file.startsWith(`${folder}/`);

/** In a temp folder, and outside the repository. */
export function isScratch(file: string, { root, home, temp }: Shell): boolean {
  if (isBelow(file, root)) return false;
  // The home folder may itself lie in a temp folder, and is no scratch space for that.
  const isAtHome = home !== "/" && liesIn(file, home);
  return [path.resolve(temp), ...TEMP].some((dir) => isBelow(file, dir) && !(isAtHome && isBelow(home, dir)));
}
