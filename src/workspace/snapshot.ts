// Turns files into a git tree, and a tree into files, through an index that is andon's own.
import fs from "node:fs";
import path from "node:path";
import type { Tree } from "../core/reading.ts";
import { type GitCall, git, gitList } from "./git.ts";

/** A folder, an index for it, and the git directory whose objects, excludes and filters serve both. */
export type Desk = { dir: string; index: string; gitDir: string };

/** Each of these, set in the user's config, would let a change go unseen. */
const SEE_EVERYTHING = [
  "core.sparseCheckout=false",
  "core.splitIndex=false",
  "core.ignoreStat=false",
  "core.checkStat=default",
  "core.trustctime=true",
  "core.safecrlf=false",
  "submodule.recurse=false",
].flatMap((setting) => ["-c", setting]);

const callAt = ({ dir, index, gitDir }: Desk): GitCall => ({
  cwd: dir,
  env: { GIT_DIR: gitDir, GIT_WORK_TREE: dir, GIT_INDEX_FILE: index },
});

export const gitAt = (desk: Desk, args: string[], input?: Buffer): Promise<string> =>
  git([...SEE_EVERYTHING, ...args], { ...callAt(desk), input });

export const listAt = (desk: Desk, args: string[], encoding?: "latin1"): Promise<string[]> =>
  gitList([...SEE_EVERYTHING, ...args], callAt(desk), encoding);

/** A path from the top of the tree, as a line of an exclude file. */
export const asPattern = (file: string): string => `/${file.replace(/[\\*?[ ]/g, "\\$&")}`;

const excluding = (files: readonly string[]): string[] => files.map((file) => `--exclude=${asPattern(file)}`);

/** `nested` holds the repositories that were found in subfolders. Git does not look into them. */
export async function snapshot(desk: Desk, leaveOut: readonly string[]): Promise<{ tree: Tree; nested: Buffer[] }> {
  const [changes, others] = await Promise.all([
    listAt(desk, ["diff-files", "-z", "--name-status", "--ignore-submodules=dirty"], "latin1"),
    listAt(desk, ["ls-files", "-z", "--others", "--exclude-standard", ...excluding(leaveOut)], "latin1"),
  ]);
  const changed = (test: (status: string) => boolean): string[] =>
    changes.filter((_, at) => at % 2 === 1 && test(changes[at - 1] ?? ""));
  const update = async (flags: string[], files: string[]): Promise<void> => {
    const input = Buffer.from(`${files.join("\0")}\0`, "latin1");
    if (files.length > 0) await gitAt(desk, ["update-index", ...flags, "-z", "--stdin"], input);
  };
  const isNested = (file: string): boolean => file.endsWith("/");
  await update(
    ["--force-remove"],
    changed((status) => status === "D"),
  );
  await update(
    ["--add", "--remove", "--replace"],
    changed((status) => status !== "D").concat(others.filter((file) => !isNested(file))),
  );
  const nested = others.filter(isNested).map((file) => Buffer.from(file, "latin1"));
  return { tree: await gitAt(desk, ["write-tree"]), nested };
}

/** Makes the folder hold `tree` and the paths in `keep`, and nothing else. */
export async function lay(desk: Desk, tree: Tree, keep: readonly string[]): Promise<void> {
  fs.mkdirSync(desk.dir, { recursive: true });
  await gitAt(desk, ["read-tree", "--reset", "-u", tree]);
  await gitAt(desk, ["clean", "-ffdxq", ...excluding(keep)]);
}

/** Every path that the index does not hold, ignored or not; a folder stands for all that is in it. */
export const strays = async (desk: Desk): Promise<string[]> =>
  (await listAt(desk, ["ls-files", "-z", "--others", "--directory"])).map((file) => file.replace(/\/$/, ""));

/** Git compares a file's time with the index's own to see if it can trust it, so the copy keeps that time. */
export function copyIndex(from: string, to: string): void {
  const stats = fs.statSync(from, { throwIfNoEntry: false });
  if (!stats) return;
  fs.mkdirSync(path.dirname(to), { recursive: true });
  fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
  fs.utimesSync(to, stats.atime, stats.mtime);
}
