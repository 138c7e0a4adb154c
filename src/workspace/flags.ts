// `assume-unchanged` and `skip-worktree` make git take the index's word for a file.
import fs from "node:fs";
import { askGit } from "./git.ts";
import { type Desk, gitAt, listAt } from "./snapshot.ts";

/** Clears both in the desk's index, so that a snapshot holds the files as they are. What a sparse checkout leaves out stays. */
export async function clearFlags(desk: Desk): Promise<void> {
  const entries = await listAt(desk, ["ls-files", "-z", "-v"], "latin1");
  const tagged = (tag: RegExp): string[] => entries.filter((entry) => tag.test(entry)).map((entry) => entry.slice(2));
  const clear = async (flag: string, files: string[]): Promise<void> => {
    const input = Buffer.from(`${files.join("\0")}\0`, "latin1");
    if (files.length > 0) await gitAt(desk, ["update-index", flag, "-z", "--stdin"], input);
  };
  await clear("--no-assume-unchanged", tagged(/^[hs]/));
  const skipped = tagged(/^s/i);
  if (skipped.length === 0) return;
  const isSparse = (await askGit(["config", "--bool", "core.sparseCheckout"], { cwd: desk.dir })) === "true";
  const isThere = (file: string): boolean =>
    fs.existsSync(Buffer.concat([Buffer.from(`${desk.dir}/`), Buffer.from(file, "latin1")]));
  await clear("--no-skip-worktree", isSparse ? skipped.filter(isThere) : skipped);
}
