// The user's tree, read without touching their files, index, branch or stash.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { AndonError } from "../core/error.ts";
import type { Tree } from "../core/reading.ts";
import { askGit } from "./git.ts";
import { andonHome } from "./home.ts";
import { type Repository, resolveRef } from "./repository.ts";
import { copyIndex, type Desk, listAt, snapshot } from "./snapshot.ts";
import { submoduleNotices } from "./submodules.ts";

export type UserTree = {
  tree: Tree;
  /** Undefined in a repository with no commit yet. */
  head?: string;
  isHead: boolean;
  notices: string[];
};

/** Runs `use` on the user's files with a throwaway copy of their index. */
export async function atUserDesk<T>(repo: Repository, use: (desk: Desk) => Promise<T>): Promise<T> {
  const temp = fs.mkdtempSync(path.join(os.tmpdir(), "andon-index-"));
  try {
    const desk = { dir: repo.root, index: path.join(temp, "index"), gitDir: repo.gitDir };
    copyIndex(path.join(repo.gitDir, "index"), desk.index);
    return await use(desk);
  } finally {
    fs.rmSync(temp, { recursive: true, force: true });
  }
}

/** `copied` are the contract's `copy` paths, which may hold secrets and never enter a tree. */
export async function snapshotUser(repo: Repository, desk: Desk, copied: readonly string[]): Promise<UserTree> {
  const [conflict] = await listAt(desk, ["ls-files", "-z", "--unmerged"]);
  if (conflict !== undefined) {
    const file = conflict.slice(conflict.indexOf("\t") + 1);
    throw new AndonError("usage", `${file} has an unresolved conflict.`, "Finish or abort the merge first.");
  }
  const home = path.relative(repo.root, andonHome());
  const [{ tree, nested }, head, headTree, submodules, pointers] = await Promise.all([
    snapshot(desk, home.startsWith("..") ? copied : [...copied, home]),
    resolveRef(repo, "HEAD"),
    resolveRef(repo, "HEAD^{tree}"),
    submoduleNotices(desk),
    lfsNotices(repo),
  ]);
  const skipped = nested.map((dir) => `${dir} is a repository of its own and no submodule, so it is left out.`);
  return { tree, head, isHead: tree === headTree, notices: [...skipped, ...submodules, ...pointers] };
}

export const readUserTree = (repo: Repository, copied: readonly string[]): Promise<UserTree> =>
  atUserDesk(repo, (desk) => snapshotUser(repo, desk, copied));

async function lfsNotices({ root }: Repository): Promise<string[]> {
  const attributes = path.join(root, ".gitattributes");
  if (!fs.existsSync(attributes) || !fs.readFileSync(attributes, "utf8").includes("filter=lfs")) return [];
  if (await askGit(["config", "--get-regexp", "^filter\\.lfs\\."], { cwd: root })) return [];
  return ["Git LFS is not set up here, so checkouts hold its pointer files. `git lfs install` changes that."];
}
