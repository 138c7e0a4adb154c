// A submodule is laid from the user's own copy of it, at the commit that the tree names. A run cannot change it.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { AndonError } from "../core/error.ts";
import { askGit, git } from "./git.ts";
import { remove } from "./slots.ts";
import { type Desk, lay, listAt } from "./snapshot.ts";

type Submodule = { file: string; commit: string };

export async function submodulesOf(desk: Desk): Promise<Submodule[]> {
  if (!fs.existsSync(path.join(desk.dir, ".gitmodules"))) return [];
  return (await listAt(desk, ["ls-files", "-z", "--stage"])).flatMap((entry) => {
    const [, commit, file] = /^160000 (\w+) \d\t(.*)$/s.exec(entry) ?? [];
    return commit && file ? [{ file, commit }] : [];
  });
}

const isCheckedOut = (dir: string): boolean => fs.existsSync(path.join(dir, ".git"));

export async function submoduleNotices(desk: Desk): Promise<string[]> {
  const notices: string[] = [];
  for (const { file } of await submodulesOf(desk)) {
    const cwd = path.join(desk.dir, file);
    if (!isCheckedOut(cwd)) {
      notices.push(`The submodule ${file} is not checked out, so it is empty. Try \`git submodule update --init\`.`);
    } else if (await git(["--no-optional-locks", "status", "--porcelain"], { cwd })) {
      notices.push(`The submodule ${file} has uncommitted changes. They are left out: commit them there first.`);
    }
  }
  return notices;
}

/** `source` is the user's folder that `desk` mirrors. Returns the desks of all that were laid. */
export async function laySubmodules(desk: Desk, source: string, keep: readonly string[]): Promise<Desk[]> {
  const desks: Desk[] = [];
  for (const { file, commit } of await submodulesOf(desk)) {
    const cwd = path.join(source, file);
    const dir = path.join(desk.dir, file);
    const index = `${desk.index}-${createHash("sha256").update(file).digest("hex").slice(0, 8)}`;
    if (!isCheckedOut(cwd)) {
      // Git does not clean inside a submodule, so what an earlier use laid there would stay.
      if (fs.existsSync(index)) {
        remove(dir);
        fs.mkdirSync(dir);
        fs.rmSync(index);
      }
      continue;
    }
    if ((await askGit(["cat-file", "-e", commit], { cwd })) === undefined) {
      throw new AndonError("setup", `The submodule ${file} lacks commit ${commit}.`, "Run `git submodule update`.");
    }
    const inner = { dir, index, gitDir: await git(["rev-parse", "--absolute-git-dir"], { cwd }) };
    const within = keep.filter((kept) => kept.startsWith(`${file}/`)).map((kept) => kept.slice(file.length + 1));
    await lay(inner, commit, within);
    desks.push(inner, ...(await laySubmodules(inner, cwd, within)));
  }
  return desks;
}
