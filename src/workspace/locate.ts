// Finds a repository as git does, but without starting git, which would cost a hook more than all its gates.
import fs from "node:fs";
import path from "node:path";
import type { Repository } from "./repository.ts";

/** With its symbolic links resolved, as far as it exists. */
export function realPath(file: string): string {
  if (fs.existsSync(file)) return fs.realpathSync.native(file);
  return path.join(realPath(path.dirname(file)), path.basename(file));
}

export const isInside = (dir: string, file: string): boolean => file === dir || file.startsWith(path.join(dir, "/"));

export function locateRepository(start: string): Repository | undefined {
  for (let root = start; ; root = path.dirname(root)) {
    const gitDir = gitDirOf(root);
    if (gitDir !== undefined) {
      const link = path.join(gitDir, "commondir");
      const commonDir = fs.existsSync(link) ? path.resolve(gitDir, fs.readFileSync(link, "utf8").trim()) : gitDir;
      return { root, gitDir, commonDir };
    }
    if (root === path.dirname(root)) return undefined;
  }
}

/** In a linked worktree or a submodule, `.git` is a file that names it. */
function gitDirOf(root: string): string | undefined {
  const entry = path.join(root, ".git");
  if (fs.existsSync(path.join(entry, "HEAD"))) return entry;
  if (!fs.existsSync(entry) || !fs.statSync(entry).isFile()) return undefined;
  const named = /^gitdir: (.+)/.exec(fs.readFileSync(entry, "utf8"))?.[1];
  return named && path.resolve(root, named);
}
