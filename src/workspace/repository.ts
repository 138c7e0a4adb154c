import fs from "node:fs";
import path from "node:path";
import { AndonError } from "../core/error.ts";
import { askGit, git, gitList, tryGit } from "./git.ts";

export type Repository = {
  /** The top of the user's work tree. */
  root: string;
  gitDir: string;
  /** Shared by all linked worktrees: the objects, the refs and andon's own folder. */
  commonDir: string;
};

export async function findRepository(cwd: string): Promise<Repository> {
  const args = ["rev-parse", "--path-format=absolute", "--show-toplevel", "--git-dir", "--git-common-dir"];
  const { code, stdout, stderr } = await tryGit(args, { cwd });
  const [root, gitDir, commonDir] = stdout.toString().split("\n");
  if (code === 0 && root && gitDir && commonDir) return { root, gitDir, commonDir };
  if (!stderr.includes("not a git repository")) {
    throw new AndonError("usage", `git cannot work in ${cwd}: ${stderr}`, "Run andon inside a git work tree.");
  }
  const hint = "andon keeps its snapshots in git. Go to your project, or run `git init` here.";
  throw new AndonError("usage", `${cwd} is not inside a git repository.`, hint);
}

export const andonPath = (repo: Repository, ...parts: string[]): string => path.join(repo.commonDir, "andon", ...parts);

export const resolveRef = (repo: Repository, ref: string): Promise<string | undefined> =>
  askGit(["rev-parse", "--verify", "--quiet", ref], { cwd: repo.root });

/** Tracked and untracked files below `dir`, as git sees them, counted from `dir`. */
export async function listFiles(dir: string): Promise<string[]> {
  const files = await gitList(["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: dir });
  return [...new Set(files)].filter((file) => fs.statSync(path.join(dir, file), { throwIfNoEntry: false })?.isFile());
}

export const changedPaths = (repo: Repository, from: string, to: string, filter = "ADMT"): Promise<string[]> =>
  gitList(["diff-tree", "-r", "-z", "--name-only", `--diff-filter=${filter}`, from, to], { cwd: repo.root });

export const diff = (repo: Repository, from: string, to: string): Promise<string> =>
  git(["diff-tree", "-r", "--patch", "--find-renames", from, to], { cwd: repo.root });

/** Whether `tree` holds any of these files. */
export async function holdsAny(repo: Repository, tree: string, files: string[]): Promise<boolean> {
  const input = files.map((file) => `${tree}:${file}\n`).join("");
  const types = await git(["cat-file", "--batch-check=%(objecttype)"], { cwd: repo.root, input });
  return types.split("\n").includes("blob");
}
