// The `.git` that an agent or a check finds in its checkout: a clone that shares the repository's objects.
// It is written afresh for each use and never read back, so nothing done with it matters.
import fs from "node:fs";
import path from "node:path";
import { git } from "./git.ts";
import type { Repository } from "./repository.ts";
import { asPattern, copyIndex, type Desk } from "./snapshot.ts";

/** Builds read tags for a version, and checks compare with a branch. */
export async function refsToShare({ root }: Repository): Promise<string> {
  const format = "--format=%(objectname) %(refname)";
  const refs = await git(["for-each-ref", format, "refs/heads", "refs/remotes", "refs/tags"], { cwd: root });
  return refs
    .split("\n")
    .filter((line) => line !== "" && !/ refs\/heads\/andon[/-]/.test(line))
    .map((line) => `${line}\n`)
    .join("");
}

export type Clone = { head: string; refs: string; ignored: readonly string[] };

export function writeClone({ commonDir }: Repository, desk: Desk, { head, refs, ignored }: Clone): void {
  const dir = path.join(desk.dir, ".git");
  const theirs = (file: string): string | undefined =>
    fs.existsSync(path.join(commonDir, file)) ? fs.readFileSync(path.join(commonDir, file), "utf8") : undefined;
  const format = head.length === 64 ? "sha256" : "sha1";
  const files = {
    HEAD: `${head}\n`,
    config: `[core]\nrepositoryformatversion = 1\nbare = false\n[extensions]\nobjectformat = ${format}\n`,
    "packed-refs": refs,
    shallow: theirs("shallow"),
    "objects/info/alternates": `${path.join(commonDir, "objects")}\n`,
    "info/exclude": [theirs("info/exclude") ?? "", ...ignored.map(asPattern), ""].join("\n"),
  };
  fs.rmSync(dir, { recursive: true, force: true });
  for (const folder of ["refs", "info", "objects/info"]) fs.mkdirSync(path.join(dir, folder), { recursive: true });
  for (const [file, text] of Object.entries(files)) if (text) fs.writeFileSync(path.join(dir, file), text);
  copyIndex(desk.index, path.join(dir, "index"));
}
