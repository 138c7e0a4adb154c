// Where a branch left the ref that judges it, and files as that ref has them.
import { AndonError } from "../core/error.ts";
import type { Tree } from "../core/reading.ts";
import { askGit, git, gitBytes } from "./git.ts";
import { type Repository, resolveRef } from "./repository.ts";

/** `tip` is the ref's commit. `commit` and `tree` are the merge base's. */
export type Fork = { ref: string; tip: string; commit: string; tree: Tree };

export async function forkFrom(repo: Repository, ref: string): Promise<Fork> {
  const call = { cwd: repo.root };
  const commitAt = async (name: string) => (/^[^-^]/.test(name) ? resolveRef(repo, `${name}^{commit}`) : undefined);
  const tip = await commitAt(ref);
  if (tip === undefined) {
    const branch = /^(?:refs\/remotes\/)?(?:origin\/)?(\w[\w./-]*)$/.exec(ref)?.[1] ?? "BRANCH";
    const hint = (await commitAt(`origin/${ref}`))
      ? `Try --base origin/${ref}.`
      : `\`git branch --all\` lists the branches. In CI, fetch it first: git fetch origin ${branch}:refs/remotes/origin/${branch}`;
    throw new AndonError("usage", `--base names "${ref}", which is no branch, tag or commit here.`, hint);
  }
  const commit = await askGit(["merge-base", tip, "HEAD"], call);
  if (commit !== undefined) {
    const tree = await git(["rev-parse", `${commit}^{tree}`], call);
    return { ref: ref.replace(/^refs\/remotes\//, ""), tip, commit, tree };
  }
  if ((await git(["rev-parse", "--is-shallow-repository"], call)) === "true") {
    const message = `This clone is shallow, and holds no commit that HEAD shares with ${ref}.`;
    throw new AndonError("usage", message, "Fetch the history: git fetch --unshallow");
  }
  throw new AndonError("usage", `HEAD shares no commit with ${ref}.`, "Name the branch that this work started from.");
}

/** Undefined where the commit has no such file. A link within the commit is followed. */
export async function fileAt({ root }: Repository, commit: string, file: string): Promise<Buffer | undefined> {
  const args = ["cat-file", "--follow-symlinks", "--batch-check=%(objecttype) %(objectname)"];
  const id = /^blob (\w+)$/.exec(await git(args, { cwd: root, input: `${commit}:${file}\n` }))?.[1];
  return id === undefined ? undefined : gitBytes(["cat-file", "blob", id], { cwd: root });
}
