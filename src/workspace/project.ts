// Where a project keeps its contract. The hook loads this, so it stays small.
import fs from "node:fs";
import path from "node:path";

export const CONFIG = "andon.yaml";
export const GATES = ".andon/gates";

/** Anything in the gates' folder counts, so that a misnamed gate is reported. */
function isProject(dir: string): boolean {
  const folder = path.join(dir, GATES);
  if (fs.existsSync(path.join(dir, CONFIG))) return true;
  return fs.existsSync(`${folder}/`) && fs.readdirSync(folder).some((name) => !name.startsWith("."));
}

/** The folders around a project, from the top of the repository inwards. */
export const foldersAround = (project: string): string[] =>
  project === "" ? [] : project.split("/").map((_, at, names) => names.slice(0, at).join("/"));

/** The nearest folder with an `andon.yaml` or a gate, or else the top of the repository. */
export function projectOf(root: string, cwd: string): string {
  for (let dir = cwd; dir.startsWith(`${root}/`); dir = path.dirname(dir)) {
    if (isProject(dir)) return dir;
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
