// Where a project keeps its contract. The hook loads this, so it stays small.
import fs from "node:fs";
import path from "node:path";

export const CONFIG = "andon.yaml";
export const GATES = ".andon/gates";

/** The nearest folder with an `andon.yaml` or an `.andon/`, or else the top of the repository. */
export function projectOf(root: string, cwd: string): string {
  for (let dir = cwd; dir.startsWith(`${root}/`); dir = path.dirname(dir)) {
    if ([CONFIG, ".andon"].some((name) => fs.existsSync(path.join(dir, name)))) return dir;
  }
  return root;
}

export function gateFiles(dir: string): string[] {
  const folder = path.join(dir, GATES);
  return fs.existsSync(folder)
    ? fs
        .readdirSync(folder)
        .filter((name) => /^[^.].*\.ya?ml$/i.test(name))
        .sort()
    : [];
}
