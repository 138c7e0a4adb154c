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
  const theirs = added.flatMap((file) => occupants(repo.root, file));
  return [...new Set(theirs)].filter((file) => !going.has(file.toLowerCase()));
}

/** What would have to go to make room for `file`: a file where it needs a folder, or all that is at its place. */
function occupants(root: string, file: string): string[] {
  let place = "";
  for (const part of file.split("/")) {
    place = path.join(place, part);
    const stats = fs.lstatSync(path.join(root, place), { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return stats ? [place] : [];
  }
  return fs.readdirSync(path.join(root, file)).flatMap((name) => occupants(root, `${file}/${name}`));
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
