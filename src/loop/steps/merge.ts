// Moves a finished step onto its parent's tree.
import type { Audit } from "../../core/events.ts";
import type { Tree } from "../../core/reading.ts";
import { unbentOn } from "../../core/steps/fold.ts";
import { checksFor, inheritanceOf, needsAudit } from "../../core/steps/inheritance.ts";
import { anchor, carrier, mergeTrees } from "../../workspace/commits.ts";
import { differences, editTree } from "../../workspace/trees.ts";
import type { Delta } from "../delta.ts";
import { Inspector, isRewrite } from "../inspector.ts";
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
  const [work, pinned] = await Promise.all([move(own), move(state.harness)]);
  if (pinned.conflicts.length > 0 && state.terms.steps) {
    const message = `Its approved tests conflict with another step's, in ${pinned.conflicts.join(", ")}.`;
    const hint = "Have one of the two steps need the other, and run again.";
    return child.record({ type: "ended", outcome: { status: "stopped", reason: "unmet", message, hint } });
  }
  const harness = pinned.conflicts.length === 0 ? pinned.tree : undefined;
  const files = work.conflicts;
  const merged = files.length === 0 ? work.tree : await withoutMarkers(child, work.tree, onto, files);
  const isAudited = harness && files.length === 0 && needsAudit(parent.state);
  const [approvals, unbent] = [state.approvals, unbentOn(state, onto)];
  const audit = isAudited
    ? await auditOf(parent, child, { name, base: onto, harness, tree: merged, approvals, unbent })
    : undefined;
  for (const tree of new Set([merged, harness, audit?.tree, audit?.harness]))
    if (tree && tree !== onto) await anchor(repo, child.name, tree);
  const { cases, ...inherited } = inheritanceOf(parent.state, name);
  child.record({
    type: "rebased",
    base: parent.state.head ?? parent.state.commit,
    tree: onto,
    harness,
    merged,
    audit,
    conflicts:
      harness && files.length > 0 ? { files: files.map(child.site.mask), from: state.base, to: own } : undefined,
    checks: checksFor(parent.state, name),
    inherited,
    cases,
  });
}

/** It leaves alone the files that only one of the two runs pins, and those that the whole cannot have as approved. */
async function auditOf(parent: Run, child: Run, step: Granted): Promise<Audit> {
  const [theirs, own] = [new Inspector(parent.site, parent.state.base), new Inspector(child.site, step.base)];
  const { tree: to, refused } = await gatherHarness(parent, theirs, step);
  const deltas = (await theirs.between(to, step.harness)).filter(
    (delta) => delta.harness && !refused.includes(delta.path),
  );
  const putBack = (tree: Tree, some: Delta[]) => own.under(tree, to, new Set(some.map((delta) => delta.path)));
  // What the step itself did to the harness is for its own two readings.
  const { tree } = await putBack((await own.under(step.tree, step.harness)).tree, deltas);
  for (const isSuspect of SUSPECTS) {
    const { tree: harness, files } = await putBack(step.harness, deltas.filter(isSuspect));
    if (files.length > 0) return { tree, harness, files };
  }
  return { tree, harness: step.harness, files: [] };
}

/** An audit cannot tell which file is to blame. Each that fails puts back the likeliest kind that is left. */
const SUSPECTS: ((delta: Delta) => boolean)[] = [
  isRewrite,
  ({ before, harness }) => before !== undefined || harness !== "test",
  () => true,
];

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
