// The working tree as a round would read it, with no round. Held-out checks stay out: free tries would wear them down.
import { type Contract, termsOf } from "../../contract/contract.ts";
import { openContract } from "../../contract/specs.ts";
import { replay } from "../../core/fold.ts";
import { blocks } from "../../core/gates/firing.ts";
import { judge, owed } from "../../core/judgement.ts";
import type { Tree } from "../../core/reading.ts";
import { excusedBy, type State } from "../../core/state.ts";
import { knownFailures, openCases } from "../../core/target.ts";
import { snapshotHere } from "../../loop/here.ts";
import { Inspector } from "../../loop/inspector.ts";
import { type Site, siteOf } from "../../loop/site.ts";
import type { Preview } from "../../views/preview.ts";
import { findRepository } from "../../workspace/repository.ts";
import { type Scale, withScale } from "../check/settle.ts";
import type { Caller } from "../shared/caller.ts";
import { contractOf, withRecords } from "../shared/records.ts";
import { findHere, inHand, isUnfinished } from "./find.ts";

export async function preview(caller: Caller): Promise<Preview> {
  const repo = await findRepository(caller.cwd);
  const line = await findHere(repo);
  const seen = line && isUnfinished(line) ? inHand(line) : undefined;
  const whole = seen ? contractOf(seen) : await openContract(repo.root, caller.cwd);
  const read = new Set((seen?.state.terms ?? whole).checks.map(({ name }) => name));
  const contract: Contract = { ...whole, checks: whole.checks.filter(({ name, hidden }) => read.has(name) && !hidden) };
  const site = siteOf(repo, contract);
  const { tree, head } = await snapshotHere(site);
  // A view's state holds no cases.
  const pinning =
    seen?.state.phase === "code" && seen.state.checkpoint
      ? await withRecords(repo, ({ ledger }) => replay(ledger.events(seen.summary.run)))
      : undefined;
  const found = await withScale(caller, site, head, async (scale) =>
    pinning ? underPin(scale, site, pinning, tree) : { cases: (await scale.settled(tree)).cases, known: [], fired: [] },
  );
  return {
    run: seen?.summary.run,
    isPinned: pinning !== undefined,
    heldOut: whole.checks.filter(({ hidden }) => hidden).length,
    ...found,
  };
}

async function underPin(
  scale: Scale,
  site: Site,
  state: State,
  tree: Tree,
): Promise<Pick<Preview, "cases" | "known" | "fired">> {
  const inspection = await new Inspector(site, state.base).inspect({ tree, harness: state.harness });
  const terms = termsOf(site.contract);
  const heldOut = new Set(state.terms.checks.filter(({ hidden }) => hidden).map(({ name }) => name));
  const before = state.checkpoint?.cases.filter(({ check }) => !heldOut.has(check)) ?? [];
  const excused = excusedBy(state);
  const lent = state.inherited?.cases.flatMap(({ id, role }) => (role === "added" ? [id] : []));
  for (;;) {
    const judgement = judge({
      terms,
      inspection,
      before,
      excused,
      lent,
      readingsOf: scale.readingsOf,
      isProposed: false,
    });
    const need = "need" in judgement ? judgement : owed(judgement.sides, "final", () => true);
    if (need) await scale.read(need.tree, need);
    else if (!("need" in judgement)) {
      const { standing: cases, broke, fired } = judgement;
      const known = knownFailures(cases, [...broke, ...openCases(terms, cases)]);
      return { cases, known, fired: [...inspection.fired, ...fired].filter(blocks) };
    }
  }
}
