// The only code that writes the user's files, on their word: `andon accept`.
import fs from "node:fs";
import path from "node:path";
import type { Tree } from "../core/reading.ts";
import { askGit, git } from "./git.ts";
import { changedPaths, type Repository } from "./repository.ts";
import { type Desk, gitAt } from "./snapshot.ts";

/** Ignored files of the user's that the change would overwrite. */
export async function inTheWay(repo: Repository, from: Tree, to: Tree): Promise<string[]> {
  const [added, removed] = await Promise.all([changedPaths(repo, from, to, "A"), changedPaths(repo, from, to, "D")]);
  // Where the file system ignores case, a rename that changes only that finds its own old name.
  const going = new Set(removed.map((file) => file.toLowerCase()));
  const isThere = (file: string): boolean => fs.existsSync(file) && !fs.lstatSync(file).isDirectory();
  return added.filter((file) => !going.has(file.toLowerCase()) && isThere(path.join(repo.root, file)));
}

export const hasStagedChanges = async ({ root }: Repository): Promise<boolean> =>
  (await askGit(["diff-index", "--cached", "--quiet", "HEAD"], { cwd: root })) === undefined;

/** Moves the user's branch, index and files to a commit on top of HEAD. */
export async function fastForward({ root }: Repository, commit: string): Promise<void> {
  await git(["merge", "--ff-only", "--no-verify-signatures", "--quiet", commit], { cwd: root });
}

/** Changes only the files. `desk` must hold the snapshot `from`; git refuses if a file has moved since. */
export async function changeFiles(desk: Desk, from: Tree, to: Tree): Promise<void> {
  await gitAt(desk, ["update-index", "-q", "--refresh"]);
  await gitAt(desk, ["read-tree", "-m", "-u", from, to]);
}
