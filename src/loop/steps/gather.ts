// The harness under which the whole is judged: the base's, with what was approved in a step or free for it to change.
import path from "node:path";
import type { Step } from "../../contract/contract.ts";
import type { Tree } from "../../core/reading.ts";
import type { Report } from "../../core/steps/step.ts";
import { anchor, carrier, mergeTrees } from "../../workspace/commits.ts";
import type { Delta } from "../delta.ts";
import type { Inspector } from "../inspector.ts";
import { harnessOf } from "../pinning.ts";
import type { Run } from "../run.ts";

/** What one step did to these files of the harness. */
type Grant = { from: Tree; to: Tree; files: string[] };

export type Granted = Pick<Report, "base" | "harness" | "tree" | "approvals"> & { name: string };

/** `next` is a step that is about to be merged. */
export async function gatherHarness(run: Run, inspector: Inspector, next?: Granted): Promise<Tree> {
  const { site, ledger, state } = run;
  const merged = ledger.outline(run.name).flatMap((event) => (event.type === "merged" ? [event.step] : []));
  const reports = new Map(state.steps.map(({ name, report }) => [name, report && { name, ...report }]));
  let tree = state.base;
  for (const report of [...merged.map((name) => reports.get(name)), ...(next ? [next] : [])]) {
    const step = site.contract.steps?.find(({ name }) => name === report?.name);
    if (!step || !report) throw new Error("A step is merged, and has no report.");
    for (const grant of await grantsOf(run, inspector, step, report))
      if (grant.files.length > 0) tree = await withGrant(run, inspector, tree, grant);
  }
  await anchor(site.repo, run.name, tree);
  return tree;
}

const freedIn = (steps: Step[] = []): string[] => steps.flatMap((step) => [...step.unprotect, ...freedIn(step.steps)]);

/** A step with steps of its own has gathered their grants into its harness. */
async function grantsOf({ site, state }: Run, inspector: Inspector, step: Step, report: Granted): Promise<Grant[]> {
  const { base: from, harness, tree, approvals } = report;
  async function freed(unprotect: string[], to: Tree): Promise<Grant> {
    if (unprotect.length === 0) return { from, to, files: [] };
    const { roleOf } = await harnessOf({ ...site, contract: { ...site.contract, unprotect } }, state.base);
    const deltas = (await inspector.between(from, to)).filter((delta) => delta.harness);
    return { from, to, files: deltas.map((delta) => delta.path).filter((file) => roleOf(file) === "unprotected") };
  }
  return [
    ...approvals.map(({ files }) => ({ from, to: harness, files })),
    await freed(freedIn(step.steps), harness),
    await freed(step.unprotect, tree),
  ];
}

/**
 * What earlier steps did to the same file nobody has seen, so it stays out. Where the two conflict, added lines come
 * along, and after a rewrite neither is taken.
 */
async function withGrant(
  { site: { repo }, state }: Run,
  inspector: Inspector,
  tree: Tree,
  grant: Grant,
): Promise<Tree> {
  const { files } = grant;
  const base = await carrier(repo, { tree: grant.from, parent: state.commit, message: "A step's base" });
  const result = await carrier(repo, { tree: grant.to, parent: base, message: "What was granted" });
  const { tree: to, conflicts } = await mergeTrees(repo, { base, result, onto: tree });
  const rewritten = await inspector.rewritten(tree, grant.from);
  const clean = files.filter((file) => !conflicts.includes(file));
  const whole = [...files, ...helpersOf(files, await inspector.between(tree, grant.to))].filter(
    (file) => !clean.includes(file) && !rewritten.includes(file),
  );
  const merged = await inspector.restore({ tree, to, harness: clean });
  return (await inspector.restore({ tree: merged.tree, to: grant.to, harness: whole })).tree;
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
