import { termsOf } from "../contract/contract.ts";
import { loadContract, type Request } from "../contract/load.ts";
import { nestedRules } from "../contract/rules.ts";
import { mapStrings, maskFor } from "../core/secrets.ts";
import { runName } from "../ledger/names.ts";
import { copiedPaths, siteOf } from "../loop/site.ts";
import { brokenLines } from "../views/firing.ts";
import type { RunView } from "../views/summary.ts";
import { readUserTree } from "../workspace/base.ts";
import { anchor, carrier } from "../workspace/commits.ts";
import { tryLock, type Unlock } from "../workspace/lock.ts";
import { findRepository } from "../workspace/repository.ts";
import { withTreeCopy } from "../workspace/tree-copy.ts";
import type { Caller } from "./caller.ts";
import { driveTaken } from "./holding.ts";
import { copyNotices, meterNotices } from "./notices.ts";
import { type Records, runLock, withRecords } from "./records.ts";

export async function run(caller: Caller, request: Request): Promise<RunView> {
  const repo = await findRepository(caller.cwd);
  const loaded = loadContract(repo.root, caller.cwd, request);
  const { project } = loaded;
  const { tree, head, isHead, notices } = await readUserTree(repo, copiedPaths(loaded));
  // Scripts are proved where the rounds will run them: in a copy of the base.
  const rules = await withTreeCopy(repo, { tree, project }, ({ runScript }) =>
    nestedRules(repo.root, project, runScript),
  );
  const { contract, secrets } = siteOf(repo, { ...loaded, rules });
  return withRecords(repo, async (records) => {
    const message = "Uncommitted work on which an andon run started";
    const base = isHead && head ? head : await carrier(repo, { tree, parent: head, message });
    const taken = takeNewName(records);
    await anchor(repo, taken.name, base);

    // Only what can be put back is masked, since a resumed run works from this.
    const stored = mapStrings(contract, maskFor(secrets));
    const { goal, target, ladder } = termsOf(stored);
    const terms = { ...termsOf(contract), goal, target, ladder };
    records.ledger.append(
      taken.name,
      { type: "started", base, tree, terms, contract: stored },
      { at: Date.now(), clock: 0 },
    );
    return driveTaken(caller, records, taken, (run) => {
      for (const text of [
        ...notices,
        ...copyNotices(repo, contract),
        ...meterNotices(contract),
        ...brokenLines(rules),
      ]) {
        run.record({ type: "noticed", text });
      }
    });
  });
}

function takeNewName({ repo, ledger }: Records): { name: string; unlock: Unlock } {
  for (let attempt = 0; ; attempt++) {
    const name = runName(attempt);
    const unlock = tryLock(runLock(repo, name));
    if (unlock && !ledger.has(name)) return { name, unlock };
    unlock?.();
  }
}
