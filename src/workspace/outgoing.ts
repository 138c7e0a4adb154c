// What a commit or a push would add to history, as pairs of trees.
import fs from "node:fs";
import path from "node:path";
import { AndonError } from "../core/error.ts";
import type { Tree } from "../core/reading.ts";
import { carrier } from "./commits.ts";
import { git, tryGit } from "./git.ts";
import { type Repository, resolveRef } from "./repository.ts";

/** One that `isSplit` is followed by its parts, each of which names its `commit`. With `isFirst` no remote has any of its past. */
export type Step = { from: Tree; to: Tree; isSplit?: boolean; isFirst?: boolean; commit?: string };

/** What git makes of these commits by itself, so that a merge answers only for what a person did in it. */
async function joined(repo: Repository, [first, ...others]: string[]): Promise<Tree> {
  if (first === undefined) return git(["mktree"], { cwd: repo.root, input: "" });
  let ours = first;
  for (const theirs of others) {
    const args = ["merge-tree", "--write-tree", "--allow-unrelated-histories", ours, theirs];
    const { stdout, stderr } = await tryGit(args, { cwd: repo.root });
    const [tree] = stdout.toString().split("\n");
    if (!tree) throw new AndonError("machine", `git merge-tree failed: ${stderr}`, "Merging needs git 2.38 or later.");
    ours = await carrier(repo, { tree, parent: ours, message: "A merge" });
  }
  return ours;
}

/** `index` is git's `GIT_INDEX_FILE`: `commit -a` and a commit of some paths have an index of their own. */
export async function staged(repo: Repository, index: string | undefined): Promise<Step> {
  const env = index === undefined ? undefined : { GIT_INDEX_FILE: index };
  const [to, head] = await Promise.all([git(["write-tree"], { cwd: repo.root, env }), resolveRef(repo, "HEAD")]);
  const mergeHead = path.join(repo.gitDir, "MERGE_HEAD");
  const merged = fs.existsSync(mergeHead) ? fs.readFileSync(mergeHead, "utf8").trim().split("\n") : [];
  return { from: await joined(repo, head ? [head, ...merged] : []), to };
}

/** `refs` is what git writes to a pre-push hook. What any remote is known to have is not judged again. */
export async function pushed(repo: Repository, refs: string): Promise<Step[]> {
  const call = { cwd: repo.root };
  const [wholes, commits] = [new Map<string, Step>(), new Map<string, Step>()];
  for (const line of refs.split("\n").filter((one) => one.trim() !== "")) {
    const [, local, remote] = /([0-9a-f]{40,64}) \S+ ([0-9a-f]{40,64})\s*$/.exec(line) ?? [];
    if (!local || !remote) {
      throw new AndonError(
        "usage",
        `This is not what git gives a pre-push hook: ${line}`,
        "Pass git's stdin on as it is.",
      );
    }
    // A deletion, or a tag on a blob, brings no commit. Someone else's commit on the remote may be unknown here.
    const [to, theirs] = await Promise.all([local, remote].map((id) => resolveRef(repo, `${id}^{commit}`)));
    if (!to) continue;
    const listed = await git(["rev-list", "--parents", to, "--not", "--remotes", ...(theirs ? [theirs] : [])], call);
    if (listed === "") continue;
    const fresh = new Map(listed.split("\n").map((ids) => [ids.split(" ")[0] ?? "", ids.split(" ").slice(1)]));
    const known = [...new Set([...fresh.values()].flat())].filter((id) => !fresh.has(id));
    const bases = known.length > 1 ? (await git(["merge-base", "--independent", ...known], call)).split("\n") : known;
    const isFirst = bases.length === 0;
    wholes.set(`${bases} ${to}`, { from: await joined(repo, bases), to, isSplit: fresh.size > 1, isFirst });
    for (const [commit, parents] of fresh.size > 1 ? fresh : []) {
      if (!commits.has(commit)) commits.set(commit, { from: await joined(repo, parents), to: commit, commit, isFirst });
    }
  }
  return [...wholes.values(), ...[...commits.values()].reverse()];
}
