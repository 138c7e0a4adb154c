// A call as the round will see it: against the run's base, so that the agent may take back what it did itself.
import fs from "node:fs";
import path from "node:path";
import type { Tree } from "../../core/reading.ts";
import type { Write } from "../../gates/shell/index.ts";
import { decode } from "../../workspace/encoding.ts";
import { isInside } from "../../workspace/locate.ts";
import type { Repository } from "../../workspace/repository.ts";
import { filesIn, readBlobs } from "../../workspace/trees.ts";
import { MOST_READ } from "../delta.ts";
import { type Draft, textOf, unix } from "./edits.ts";
import { ignoredAmong } from "./ignored.ts";

/** `git restore FILE` or `git checkout -- FILE`, from no other commit. */
const RESTORES = /^(?:restore(?!.* (?:-\w*s|--so))|checkout(?: -q)?(?: HEAD)? --) /;

/** `root` is the checkout. `returned` holds the files that the line only puts back as the base has them. */
export async function sinceBase(
  repo: Repository,
  base: Tree,
  root: string,
  { drafts, writes }: { drafts: Draft[]; writes: Write[] },
): Promise<{ drafts: Draft[]; returned: Set<string> }> {
  const nameOf = (file: string): string => path.relative(root, file);
  const isInTree = (file: string): boolean => isInside(root, file) && !/^$|^\.git(?:\/|$)/.test(nameOf(file));
  const names = [...drafts, ...writes].flatMap(({ file }) => (isInTree(file) ? [nameOf(file)] : []));
  if (names.length === 0) return { drafts, returned: new Set() };
  const [listed, ignored, blobs] = await Promise.all([
    filesIn(repo, base),
    ignoredAmong(names, repo.root),
    readBlobs(
      repo,
      names.map((name) => `${base}:${name}`),
      MOST_READ,
    ),
  ]);
  const inBase = new Set(listed);
  // No base holds an ignored file, whoever made it.
  const isNew = (file: string): boolean => isInTree(file) && !inBase.has(nameOf(file)) && !ignored.has(nameOf(file));

  function rebased(draft: Draft): Draft {
    // A text that matched only loosely stands in `before`, and must stay there.
    if (draft.before !== textOf(draft.file)) return draft;
    const bytes = blobs.get(`${base}:${nameOf(draft.file)}`);
    if (bytes) return { ...draft, before: unix(decode(bytes)) };
    return isNew(draft.file) ? { ...draft, before: undefined } : draft;
  }
  function returns({ file, how, by }: Write): boolean {
    if (how === "write") return by.program === "git" && RESTORES.test(by.args.join(" "));
    return isNew(file) && fs.existsSync(file) && !fs.lstatSync(file).isDirectory();
  }
  const changed = new Set(writes.filter((write) => !returns(write)).map(({ file }) => file));
  const returned = new Set(writes.map(({ file }) => file).filter((file) => !changed.has(file)));
  return { drafts: drafts.map(rebased), returned };
}
