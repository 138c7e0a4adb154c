// Judges the working tree against its merge base with a ref, by that ref's contract.
import path from "node:path";
import { type Contract, termsOf } from "../../contract/contract.ts";
import type { ConfigText } from "../../contract/load.ts";
import { rulesIn } from "../../contract/rules.ts";
import { textOf } from "../../contract/source.ts";
import { type Branch, type BranchRuling, leftUnproved, ruleOnBranch, withOverrides } from "../../core/branch.ts";
import { AndonError } from "../../core/error.ts";
import { gatesOf } from "../../core/gates/firing.ts";
import { publicCase } from "../../core/held-out.ts";
import { proofOf } from "../../core/proof/count.ts";
import { unnoticed } from "../../core/proof/mutation.ts";
import { notProvedIn, specDoubts } from "../../core/proof/proof.ts";
import type { Broken, Tree } from "../../core/reading.ts";
import { FACTS } from "../../core/specs/facts.ts";
import { nested, type Rules } from "../../gates/rules.ts";
import { recordFirings } from "../../ledger/gates.ts";
import { Inspector } from "../../loop/inspector.ts";
import type { Site } from "../../loop/site.ts";
import { survey } from "../../loop/survey.ts";
import { brokenLines } from "../../views/firing.ts";
import { type BranchVerdict, toldCases } from "../../views/verdict.ts";
import { type Fork, fileAt } from "../../workspace/fork.ts";
import { CONFIG, foldersAround, GATES } from "../../workspace/project.ts";
import { type Repository, resolveRef } from "../../workspace/repository.ts";
import { withTreeCopy } from "../../workspace/tree-copy.ts";
import type { Caller } from "../shared/caller.ts";
import { withRecords } from "../shared/records.ts";
import { mutate } from "./mutate.ts";
import { type Scale, withScale } from "./settle.ts";

/** The nearest `andon.yaml` that the ref has, from `cwd` upwards. Failing that, the nearest gates stand for an empty one. */
export async function configAt(repo: Repository, cwd: string, { ref, tip }: Fork): Promise<ConfigText> {
  const start = path.relative(repo.root, cwd) || ".";
  let gatesOnly: ConfigText | undefined;
  for (let folder = start; ; folder = path.dirname(folder)) {
    const file = path.join(folder, CONFIG);
    const [bytes, gates, stated] = await Promise.all([
      fileAt(repo, tip, file),
      resolveRef(repo, `${tip}:${path.join(folder, GATES)}`),
      fileAt(repo, tip, path.join(folder, FACTS)),
    ]);
    const name = `${ref}:${path.join(folder, FACTS)}`;
    const facts: ConfigText["facts"] = stated ? { name, text: textOf(stated, name) } : "none";
    const config = { dir: path.join(repo.root, folder), name: `${ref}:${file}`, hasGates: gates !== undefined, facts };
    if (bytes) return { ...config, text: textOf(bytes, config.name) };
    if (gates) gatesOnly ??= { ...config, text: "" };
    if (folder === ".") break;
  }
  if (gatesOnly) return gatesOnly;
  throw new AndonError(
    "contract",
    `${ref} has no ${CONFIG}${start === "." ? "" : ` in ${start} or above it`}, and a branch is judged by its base's contract.`,
    `Commit ${CONFIG} to ${ref} first; \`andon init\` writes one. Until then, \`andon check\` reads the tree by its own.`,
  );
}

/** The contract, with the ref's own gates in it. */
export async function withGatesAt(repo: Repository, contract: Contract, { tip }: Fork): Promise<Contract> {
  const load = (project: string): Promise<Rules> =>
    withTreeCopy(repo, { tree: tip, project }, async (copy) => rulesIn(await copy.contract(), project, copy.runScript));
  const around = await Promise.all(foldersAround(contract.project).map(load));
  return { ...contract, rules: nested(await load(contract.project), around) };
}

/** With `mostHunks`, it mutates. */
export type BranchRequest = { fork: Fork; tree: Tree; isApproved: boolean; mostHunks?: number };

export async function judgeBranch(caller: Caller, site: Site, request: BranchRequest): Promise<BranchVerdict> {
  const { fork, tree, isApproved, mostHunks } = request;
  if (tree === fork.tree) caller.say(`note: Nothing has changed since the merge base with ${fork.ref}.`);
  const inspector = new Inspector(site, fork.tree, fork.tip);
  const inspection = await inspector.inspect({ tree, harness: fork.tree });
  return withScale(caller, site, fork.commit, async (scale) => {
    const terms = termsOf(site.contract);
    const branch = { terms, base: fork.tree, inspection, isApproved, readingsOf: scale.readingsOf };
    const ruling = await recorded(site.repo, await readUntilRuled(scale, branch, fork));
    const sides = new Set([fork.tree, tree, ...Object.values(inspection.pinned)]);
    const took = [...sides].flatMap(scale.readingsOf).reduce((sum, reading) => sum + reading.took, 0);
    const coverage = scale.readingsOf(tree).flatMap((reading) => reading.coverage ?? []);
    const surveyed = tree === fork.tree ? null : await survey(site, { base: fork.tree, tree, coverage });
    const mutation =
      mostHunks === undefined ? undefined : await mutate({ site, scale, inspector, branch }, ruling, mostHunks);
    const { status, open, known, fixed, flaky, dropped, eased, firings, isApprovable } = ruling;
    const seen = scale.seenRed([tree, ...Object.values(inspection.pinned)]);
    for (const id of eased) seen.delete(id);
    return {
      status,
      tree,
      took,
      ref: fork.ref,
      base: fork.commit,
      cases: toldCases(ruling.standing),
      open,
      known,
      fixed,
      flaky,
      dropped,
      fired: gatesOf(firings),
      firings,
      proof: proofOf(ruling.standing, seen),
      approvable: isApprovable,
      notProved: [
        ...brokenLines(site.contract.rules).map((line) => site.mask(`On ${fork.ref}: ${line}`)),
        ...(terms.checks.length === 0 ? [`${fork.ref} has no checks, so only the gates judged`] : []),
        ...leftUnproved(branch, ruling),
        ...specDoubts(ruling.standing.map((item) => publicCase(terms, item))),
        ...(surveyed ? notProvedIn(surveyed) : []),
        ...(mutation ? unnoticed(mutation) : []),
      ],
      survey: surveyed,
      mutation,
    };
  });
}

async function recorded(repo: Repository, ruling: BranchRuling): Promise<BranchRuling> {
  const fired = ruling.firings.filter(({ approved }) => !approved);
  if (fired.length === 0) return ruling;
  return withRecords(repo, ({ ledger }) =>
    withOverrides(ruling, recordFirings(ledger, fired, { place: "branch" }, ruling.open.length > 0)),
  );
}

async function readUntilRuled(scale: Scale, branch: Branch, fork: Fork): Promise<BranchRuling> {
  const labelOf = (tree: Tree): string =>
    tree === branch.base
      ? "the merge base"
      : tree === branch.inspection.tree
        ? "the branch"
        : "the branch under the pinned harness";
  for (;;) {
    const answer = ruleOnBranch(branch);
    if ("broken" in answer) throw unmeasured(branch, fork, answer.broken);
    if (!("need" in answer)) return answer;
    await scale.read(answer.tree, answer, { label: labelOf(answer.tree) });
  }
}

/** What a held-out check printed stays out of an error, which may land in a CI log. */
function unmeasured({ terms }: Branch, { ref, commit }: Fork, { message, hint }: Broken): AndonError {
  const lead = `The merge base with ${ref}, ${commit.slice(0, 7)}, cannot be measured.`;
  const heldOut = terms.checks.find(({ name, hidden }) => hidden && message.startsWith(`The check "${name}"`));
  return heldOut
    ? new AndonError("setup", `${lead} The held-out check "${heldOut.name}" cannot run.`, "`andon check` shows why.")
    : new AndonError("setup", `${lead} ${message}`, hint);
}
