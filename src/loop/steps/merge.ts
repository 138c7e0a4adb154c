// The git side of steps: moving a finished one onto its parent's tree, and the harness under which the whole is judged.
import path from "node:path";
import type { Tree } from "../../core/reading.ts";
import { checksFor, inheritanceOf } from "../../core/steps/inheritance.ts";
import { anchor, carrier, mergeTrees } from "../../workspace/commits.ts";
import { differences, editTree } from "../../workspace/trees.ts";
import type { Delta } from "../delta.ts";
import type { Inspector } from "../inspector.ts";
import type { Run } from "../run.ts";

export async function rebase(parent: Run, name: string, child: Run): Promise<void> {
  const { repo } = child.site;
  const { state } = child;
  const [onto, own] = [parent.state.checkpoint?.tree ?? parent.state.base, state.checkpoint?.tree ?? state.base];
  async function move(tree: Tree): Promise<{ tree: Tree; conflicts: string[] }> {
    if (tree === state.base) return { tree: onto, conflicts: [] };
    const result = await carrier(repo, { tree, parent: state.commit, message: "A step" });
    return mergeTrees(repo, { base: state.commit, result, onto });
  }
  const [work, pinned] = await Promise.all([move(own), move(state.harness)]);
  if (pinned.conflicts.length > 0 && state.terms.steps) {
    const message = `Its approved tests conflict with another step's, in ${pinned.conflicts.join(", ")}.`;
    const hint = "Have one of the two steps need the other, and run again.";
    return child.record({ type: "ended", outcome: { status: "stopped", reason: "unmet", message, hint } });
  }
  const harness = pinned.conflicts.length === 0 ? pinned.tree : undefined;
  const files = work.conflicts;
  const merged = files.length === 0 ? work.tree : await withoutMarkers(child, work.tree, onto, files);
  for (const tree of new Set([merged, harness ?? onto])) if (tree !== onto) await anchor(repo, child.name, tree);
  const { cases, ...inherited } = inheritanceOf(parent.state, name);
  child.record({
    type: "rebased",
    base: parent.state.head ?? parent.state.commit,
    tree: onto,
    harness,
    merged,
    conflicts:
      harness && files.length > 0 ? { files: files.map(child.site.mask), from: state.base, to: own } : undefined,
    checks: checksFor(parent.state, name),
    inherited,
    cases,
  });
}

/** A conflict marker in a file that no check reads would pass unseen, so such a file stays as the other steps left it. */
async function withoutMarkers({ site: { repo } }: Run, tree: Tree, onto: Tree, files: string[]): Promise<Tree> {
  const isConflict = new Set(files);
  // Git moves a file aside, under a name with a tilde, where the other side made it a folder.
  const changed = (await differences(repo, onto, tree)).filter(({ path }) =>
    [path, ...files.filter((file) => file.startsWith(`${path}~`))].some((file) => isConflict.has(file)),
  );
  return editTree(
    repo,
    tree,
    changed.map(({ name, before }) => ({ name, to: before })),
  );
}

/**
 * The base, with each harness change that was approved in a step. What earlier steps did to the same file nobody has
 * seen, so it stays out. Where the two conflict, added lines come along, and after a rewrite neither is taken.
 */
export async function gatherHarness({ site: { repo }, name, state }: Run, inspector: Inspector): Promise<Tree> {
  let tree = state.base;
  for (const { change, files } of state.approvals) {
    if (!change) continue;
    const base = await carrier(repo, { tree: change.from, parent: state.commit, message: "A step's base" });
    const result = await carrier(repo, { tree: change.to, parent: base, message: "What was approved" });
    const { tree: to, conflicts } = await mergeTrees(repo, { base, result, onto: tree });
    const rewritten = await inspector.rewritten(tree, change.from);
    const clean = files.filter((file) => !conflicts.includes(file));
    const whole = [...files, ...helpersOf(files, await inspector.between(tree, change.to))].filter(
      (file) => !clean.includes(file) && !rewritten.includes(file),
    );
    tree = (await inspector.restore({ tree, to, harness: clean })).tree;
    tree = (await inspector.restore({ tree, to: change.to, harness: whole })).tree;
  }
  await anchor(repo, name, tree);
  return tree;
}

/** The test files that the approved ones name, also through each other. An earlier step may have written them. */
function helpersOf(approved: string[], deltas: Delta[]): string[] {
  const tests = deltas.filter(({ harness }) => harness === "test");
  const used = new Set(tests.filter((delta) => approved.includes(delta.path)));
  for (const { texts } of used) {
    const names = new Set(texts.after?.split(/[^\p{L}\p{N}_.-]+/u).flatMap((word) => [word, ...word.split(".")]));
    for (const other of tests) {
      const { base, name } = path.posix.parse(other.path);
      if (names.has(base) || names.has(name)) used.add(other);
    }
  }
  return Array.from(used, (delta) => delta.path);
}
