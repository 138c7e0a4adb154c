// The harness under which the whole is judged: the base's, with what was approved in a step or free for it to change.
import type { Step } from "../../contract/contract.ts";
import type { Tree } from "../../core/reading.ts";
import type { Report } from "../../core/steps/step.ts";
import { anchor, carrier, mergeTrees } from "../../workspace/commits.ts";
import type { Inspector } from "../inspector.ts";
import { harnessOf } from "../pinning.ts";
import type { Run } from "../run.ts";
import { helpersOf, leaningOn } from "./leaning.ts";

/** What one step did to these files of the harness. Those that are `unbent` hold nothing of an earlier step's. */
type Grant = { from: Tree; to: Tree; files: string[]; unbent?: string[] };

/** `refused` are the granted files that it does not hold. */
type Gathered = { tree: Tree; refused: string[] };

export type Granted = Pick<Report, "base" | "harness" | "tree" | "approvals" | "unbent"> & { name: string };

/** `next` is a step that is about to be merged. */
export async function gatherHarness(run: Run, inspector: Inspector, next?: Granted): Promise<Gathered> {
  const { site, ledger, state } = run;
  const merged = ledger.outline(run.name).flatMap((event) => (event.type === "merged" ? [event.step] : []));
  const reports = new Map(state.steps.map(({ name, report }) => [name, report && { name, ...report }]));
  let gathered: Gathered = { tree: state.base, refused: [] };
  for (const report of [...merged.map((name) => reports.get(name)), ...(next ? [next] : [])]) {
    const step = site.contract.steps?.find(({ name }) => name === report?.name);
    if (!step || !report) throw new Error("A step is merged, and has no report.");
    for (const grant of await grantsOf(run, inspector, step, report))
      if (grant.files.length > 0) gathered = await withGrant(run, inspector, gathered, grant);
  }
  await anchor(site.repo, run.name, gathered.tree);
  return gathered;
}

const freedIn = (steps: Step[] = []): string[] => steps.flatMap((step) => [...step.unprotect, ...freedIn(step.steps)]);

/** A step with steps of its own has gathered their grants into its harness. */
async function grantsOf({ site, state }: Run, inspector: Inspector, step: Step, report: Granted): Promise<Grant[]> {
  const { base: from, harness, tree, approvals, unbent } = report;
  async function freed(unprotect: string[], to: Tree): Promise<Grant> {
    if (unprotect.length === 0) return { from, to, files: [] };
    const { roleOf } = await harnessOf({ ...site, contract: { ...site.contract, unprotect } }, state.base);
    const deltas = (await inspector.between(from, to)).filter((delta) => delta.harness);
    return { from, to, files: deltas.map((delta) => delta.path).filter((file) => roleOf(file) === "unprotected") };
  }
  return [
    ...approvals.map(({ files }) => ({ from, to: harness, files, unbent })),
    await freed(freedIn(step.steps), harness),
    await freed(step.unprotect, tree),
  ];
}

/**
 * What earlier steps did to the same file nobody has seen, so it stays out. Where the grant conflicts with it or uses
 * it, added lines come along, and after a rewrite neither is taken.
 */
async function withGrant(
  { site: { repo }, state }: Run,
  inspector: Inspector,
  { tree, refused }: Gathered,
  { files, unbent = [], ...grant }: Grant,
): Promise<Gathered> {
  const base = await carrier(repo, { tree: grant.from, parent: state.commit, message: "A step's base" });
  const result = await carrier(repo, { tree: grant.to, parent: base, message: "What was granted" });
  const { tree: to, conflicts } = await mergeTrees(repo, { base, result, onto: tree });
  const earlier = await inspector.between(tree, grant.from);
  const rewritten = inspector.rewrittenAmong(earlier).filter((file) => !unbent.includes(file));
  const leaning = leaningOn(earlier, await inspector.between(grant.from, grant.to));
  const tied = [...conflicts, ...unbent, ...leaning.filter((file) => !rewritten.includes(file))];
  const clean = files.filter((file) => !tied.includes(file));
  const whole = [...files, ...helpersOf(files, await inspector.between(tree, grant.to))].filter(
    (file) => !clean.includes(file) && !rewritten.includes(file),
  );
  const merged = await inspector.restore({ tree, to, harness: clean });
  return {
    tree: (await inspector.restore({ tree: merged.tree, to: grant.to, harness: whole })).tree,
    refused: [...refused, ...files.filter((file) => !clean.includes(file) && !whole.includes(file))],
  };
}
