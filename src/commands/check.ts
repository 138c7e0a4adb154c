import { loadContract } from "../contract/load.ts";
import { idsOf, isRed, isStandIn } from "../core/case.ts";
import { copiedPaths, siteOf } from "../loop/site.ts";
import type { Verdict } from "../views/verdict.ts";
import { readUserTree } from "../workspace/base.ts";
import { findRepository } from "../workspace/repository.ts";
import type { Caller } from "./caller.ts";
import { copyNotices } from "./notices.ts";
import { type Measured, withScale } from "./settle.ts";

/** Reads a snapshot of the working tree in a checkout, with no agent. */
export async function check(caller: Caller, task: string | undefined): Promise<Verdict> {
  const repo = await findRepository(caller.cwd);
  const site = siteOf(repo, loadContract(repo.root, caller.cwd, { task }));
  const { tree, head, notices } = await readUserTree(repo, copiedPaths(site.contract));
  for (const notice of [...notices, ...copyNotices(repo, site.contract)]) caller.say(`note: ${notice}`);
  return verdictOf(await withScale(caller, site, head, (scale) => scale.settled(tree)));
}

export function verdictOf({ cases, flaky, first }: Measured): Verdict {
  const open = idsOf(cases.filter(isRed));
  return {
    status: open.length > 0 ? "red" : "green",
    tree: first.tree,
    took: first.took,
    cases: cases
      .filter((item) => !isStandIn(item))
      .map(({ id, check, status, message = "", place }) => ({ id, check, status, message, place })),
    open,
    flaky,
    fired: [],
  };
}
