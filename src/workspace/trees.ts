// Compares and edits git trees with no checkout.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Tree } from "../core/reading.ts";
import { git, gitBytes, gitList } from "./git.ts";
import type { Repository } from "./repository.ts";
import { gitAt } from "./snapshot.ts";

export type Entry = { mode: string; id: string };

/** `name` holds the path's bytes as latin1, since not every name is UTF-8. */
export type Difference = { path: string; name: string; before?: Entry; after?: Entry };

export const isFile = ({ mode }: Entry): boolean => mode.startsWith("100");

/** A rename is a deletion and an addition. */
export async function differences({ root }: Repository, from: Tree, to: Tree): Promise<Difference[]> {
  const fields = await gitList(
    ["diff-tree", "-r", "-z", "--no-renames", "--no-abbrev", from, to],
    { cwd: root },
    "latin1",
  );
  const entry = (mode = "", id = ""): Entry | undefined => (Number(mode) === 0 ? undefined : { mode, id });
  return fields.flatMap((name, at) => {
    if (at % 2 === 0) return [];
    const [modeBefore, modeAfter, before, after] = fields[at - 1]?.slice(1).split(" ") ?? [];
    const file = Buffer.from(name, "latin1").toString();
    return [{ path: file, name, before: entry(modeBefore, before), after: entry(modeAfter, after) }];
  });
}

export const filesIn = ({ root }: Repository, tree: Tree): Promise<string[]> =>
  gitList(["ls-tree", "-r", "-z", "--name-only", "--full-tree", tree], { cwd: root });

/** The contents of blobs, by the name that was asked for. One that is missing or past a limit is left out. */
export async function readBlobs(
  { root }: Repository,
  names: readonly string[],
  most: { each: number; all: number },
): Promise<Map<string, Buffer>> {
  const asked = [...new Set(names)].filter((name) => !name.includes("\n"));
  if (asked.length === 0) return new Map();
  const lines = (list: string[]): string => list.map((name) => `${name}\n`).join("");
  const heads = await git(["cat-file", "--batch-check=%(objecttype) %(objectsize)"], {
    cwd: root,
    input: lines(asked),
  });
  const sized = heads
    .split("\n")
    .map((head, at) => ({ name: asked[at] ?? "", size: Number(/^blob (\d+)$/.exec(head)?.[1]) }));
  let total = 0;
  // The smallest first, so that a few huge files cannot crowd out the rest.
  const chosen = sized
    .filter(({ size }) => size <= most.each)
    .sort((a, b) => a.size - b.size)
    .filter(({ size }) => {
      total += size;
      return total <= most.all;
    });
  const bytes = await gitBytes(["cat-file", "--batch="], { cwd: root, input: lines(chosen.map(({ name }) => name)) });
  let end = -1;
  return new Map(
    chosen.map(({ name, size }) => {
      // Each blob comes between two line breaks.
      const start = end + 2;
      end = start + size;
      return [name, bytes.subarray(start, end)];
    }),
  );
}

/** What a path becomes: an entry, a file with this text, or nothing. */
export type Edit = { name: string; to: Entry | { mode: string; text: string } | undefined };

export async function editTree(repo: Repository, tree: Tree, edits: readonly Edit[]): Promise<Tree> {
  if (edits.length === 0) return tree;
  const temp = fs.mkdtempSync(path.join(os.tmpdir(), "andon-index-"));
  try {
    const desk = { dir: temp, index: path.join(temp, "index"), gitDir: repo.gitDir };
    const texts = edits.flatMap(({ to }) => (to && "text" in to ? [to.text] : []));
    for (const [at, text] of texts.entries()) fs.writeFileSync(path.join(temp, String(at)), text);
    const paths = Buffer.from(texts.map((_, at) => `${at}\n`).join(""));
    const [ids] = await Promise.all([
      texts.length > 0 ? gitAt(desk, ["hash-object", "-w", "--no-filters", "--stdin-paths"], paths) : "",
      gitAt(desk, ["read-tree", tree]),
    ]);
    const written = ids.split("\n").values();
    const lines = edits.map(({ name, to }) =>
      to
        ? `${to.mode} ${"id" in to ? to.id : written.next().value}\t${name}\0`
        : `0 ${"0".repeat(tree.length)}\t${name}\0`,
    );
    // Removals first: a file may give way to a folder of its name.
    const input = Buffer.from(lines.toSorted((a, b) => Number(a[0] !== "0") - Number(b[0] !== "0")).join(""), "latin1");
    await gitAt(desk, ["update-index", "-z", "--index-info"], input);
    return await gitAt(desk, ["write-tree"]);
  } finally {
    fs.rmSync(temp, { recursive: true, force: true });
  }
}
