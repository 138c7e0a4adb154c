// Moves a finished step onto its parent's tree.
import type { Tree } from "../../core/reading.ts";
import { checksFor, inheritanceOf, isLoose } from "../../core/steps/inheritance.ts";
import { anchor, carrier, mergeTrees } from "../../workspace/commits.ts";
import { differences, editTree } from "../../workspace/trees.ts";
import { Inspector } from "../inspector.ts";
import type { Run } from "../run.ts";
import { type Granted, gatherHarness } from "./gather.ts";

export async function rebase(parent: Run, name: string, child: Run): Promise<void> {
  const { repo } = child.site;
  const { state } = child;
  const [onto, own] = [parent.state.checkpoint?.tree ?? parent.state.base, state.checkpoint?.tree ?? state.base];
  async function move(tree: Tree): Promise<{ tree: Tree; conflicts: string[] }> {
    if (tree === state.base) return { tree: onto, conflicts: [] };
    const result = await carrier(repo, { tree, parent: state.commit, message: "A step" });
    return mergeTrees(repo, { base: state.commit, result, onto });
  }
  const [work, tests] = await Promise.all([move(own), move(state.loose ?? state.harness)]);
  if (tests.conflicts.length > 0 && state.terms.steps) {
    const message = `Its approved tests conflict with another step's, in ${tests.conflicts.join(", ")}.`;
    const hint = "Have one of the two steps need the other, and run again.";
    return child.record({ type: "ended", outcome: { status: "stopped", reason: "unmet", message, hint } });
  }
  const harness = tests.conflicts.length === 0 ? tests.tree : undefined;
  const files = work.conflicts;
  const merged = files.length === 0 ? work.tree : await withoutMarkers(child, work.tree, onto, files);
  const moved = harness && { name, base: onto, harness, tree: merged, approvals: state.approvals };
  const pinned = moved && isLoose(parent.state) ? await underParent(parent, child, moved) : undefined;
  for (const tree of new Set([merged, harness, pinned]))
    if (tree && tree !== onto) await anchor(repo, child.name, tree);
  const { cases, ...inherited } = inheritanceOf(parent.state, name);
  child.record({
    type: "rebased",
    base: parent.state.head ?? parent.state.commit,
    tree: onto,
    harness,
    pinned,
    merged,
    conflicts:
      harness && files.length > 0 ? { files: files.map(child.site.mask), from: state.base, to: own } : undefined,
    checks: checksFor(parent.state, name),
    inherited,
    cases,
  });
}

/** The step's harness as the whole would have it, but for files that only one of the two pins. */
async function underParent(parent: Run, child: Run, step: Granted): Promise<Tree> {
  const inspector = new Inspector(parent.site, parent.state.base);
  const [tree, to] = [step.harness, await gatherHarness(parent, inspector, step)];
  const files = (await inspector.between(to, tree)).flatMap((delta) => (delta.harness ? [delta.path] : []));
  return (await new Inspector(child.site, step.base).restore({ tree, to, harness: files })).tree;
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
