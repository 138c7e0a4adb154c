// The working tree as a round would read it, with no round. Held-out checks stay out: free tries would wear them down.
import { type Contract, termsOf } from "../../contract/contract.ts";
import { loadContract } from "../../contract/load.ts";
import { type Held, idsOf, isRed } from "../../core/case.ts";
import { blocks } from "../../core/firing.ts";
import { judge, owed } from "../../core/judgement.ts";
import type { Tree } from "../../core/reading.ts";
import { flakesOf, type State } from "../../core/state.ts";
import { snapshotHere } from "../../loop/here.ts";
import { Inspector } from "../../loop/inspector.ts";
import { type Site, siteOf } from "../../loop/site.ts";
import type { Preview } from "../../views/preview.ts";
import { findRepository } from "../../workspace/repository.ts";
import type { Caller } from "../caller.ts";
import { contractOf } from "../records.ts";
import { type Scale, withScale } from "../settle.ts";
import { findHere, inHand, isUnfinished } from "./find.ts";

export async function preview(caller: Caller): Promise<Preview> {
  const repo = await findRepository(caller.cwd);
  const line = await findHere(repo);
  const seen = line && isUnfinished(line) ? inHand(line) : undefined;
  const whole = seen ? contractOf(seen) : loadContract(repo.root, caller.cwd);
  const read = new Set((seen?.state.terms ?? whole).checks.map(({ name }) => name));
  const contract: Contract = { ...whole, checks: whole.checks.filter(({ name, hidden }) => read.has(name) && !hidden) };
  const site = siteOf(repo, contract);
  const { tree, head } = await snapshotHere(site);
  const pinning = seen?.state.phase === "code" && seen.state.checkpoint ? seen.state : undefined;
  const { cases, fired } = await withScale(caller, site, head, async (scale) =>
    pinning ? underPin(scale, site, pinning, tree) : { cases: (await scale.settled(tree)).cases, fired: [] },
  );
  return {
    run: seen?.summary.run,
    isPinned: pinning !== undefined,
    heldOut: whole.checks.filter(({ hidden }) => hidden).length,
    cases,
    known: idsOf(cases.filter((item) => isRed(item) && item.role === "known")),
    fired,
  };
}

async function underPin(
  scale: Scale,
  site: Site,
  state: State,
  tree: Tree,
): Promise<{ cases: Held[]; fired: Preview["fired"] }> {
  const inspection = await new Inspector(site, state.base).inspect({ tree, harness: state.harness });
  const terms = termsOf(site.contract);
  const heldOut = new Set(state.terms.checks.filter(({ hidden }) => hidden).map(({ name }) => name));
  const before = state.checkpoint?.cases.filter(({ check }) => !heldOut.has(check)) ?? [];
  const excused = { flaky: flakesOf(state), touched: state.baseline?.touched ?? [] };
  for (;;) {
    const judgement = judge({ terms, inspection, before, excused, readingsOf: scale.readingsOf, isProposed: false });
    const need = "need" in judgement ? judgement : owed(judgement.sides, "final", () => true);
    if (need) await scale.read(need.tree, need);
    else if (!("need" in judgement))
      return { cases: judgement.standing, fired: [...inspection.fired, ...judgement.fired].filter(blocks) };
  }
}
