// Does what the law has ordered, and records what came of it.
import { setTimeout as sleep } from "node:timers/promises";
import { assertHeldOut } from "../contract/held-out.ts";
import { cutReason, judgesKey } from "../core/brakes.ts";
import type { Action, Result } from "../core/events.ts";
import type { Firing } from "../core/gates/firing.ts";
import { seenRed } from "../core/proof/count.ts";
import { roundInHand } from "../core/state.ts";
import { sumUsage, type Usage } from "../core/usage.ts";
import { recordFirings } from "../ledger/gates.ts";
import { commitMessage } from "../views/commit.ts";
import { anchor, commit, placeBranch } from "../workspace/commits.ts";
import type { Dispatcher } from "./afar/dispatcher.ts";
import { goesAfar } from "./afar/notes.ts";
import { planIn } from "./ask.ts";
import { collectHere } from "./here.ts";
import { Inspector } from "./inspector.ts";
import { Reader } from "./reader.ts";
import type { Run } from "./run.ts";
import { gatherHarness } from "./steps/gather.ts";
import { survey } from "./survey.ts";
import { noSandboxNotice, sandboxFor } from "./walls.ts";
import { Worker } from "./worker.ts";

/** With `afar`, turns and readings are done by workers on other machines. */
type Hands = { worker: Worker; inspector: Inspector; reader: Reader; afar?: Dispatcher };

/** `lender` is its parent's. */
export const handsOf = (run: Run, lender?: Reader): Hands => ({
  worker: new Worker(run),
  inspector: new Inspector(run.site, run.state.base),
  reader: new Reader(run.site, run.base, lender),
});

export async function closeHands({ worker, reader }: Hands): Promise<void> {
  await worker.close();
  reader.close();
}

/** Every process that drives a run asks anew, since a run may be resumed where there is no sandbox. */
export function noteSandbox(run: Run, where = ""): void {
  if (run.state.noSandbox !== undefined) return;
  const sandbox = sandboxFor(run.site.contract);
  if ("why" in sandbox) {
    const why = `${sandbox.why}${where}`;
    run.record({ type: "noticed", text: noSandboxNotice({ ...sandbox, why }), noSandbox: why });
  } else if (run.state.terms.here) {
    const text = "The agent works in your own tree: outside andon's sandbox, and with its tokens and cost unmetered.";
    run.record({ type: "noticed", text, noSandbox: "the agent worked in your own tree" });
  }
}

const record = ({ ledger, name, state }: Run, fired: Firing[]): Firing[] =>
  recordFirings(ledger, fired, { place: "round", run: name, round: roundInHand(state) });

/** The tripwires that compare the two readings fire after the inspection. All of them guard the harness. */
export const recordDisputes = (run: Run, fired: Firing[]): Firing[] =>
  record(
    run,
    fired.filter(({ guardsHarness }) => guardsHarness),
  );

/** `outer` cuts it for a reason that this ledger does not hold. */
export async function attempt(run: Run, action: Action, hands: Hands, outer?: AbortSignal): Promise<void> {
  const cut = new AbortController();
  const heed = (): void => {
    const reason = cutReason(run.state, run.now().clock);
    if (reason) cut.abort(reason);
    else if (outer?.aborted) cut.abort("interruption");
    else if (action.op === "read" && run.driver.gone?.aborted) cut.abort();
  };
  const unlisten = run.listen(heed);
  heed();
  try {
    run.record({ type: "finished", key: action.key, ...(await perform(run, action, hands, cut.signal)) });
  } catch (error) {
    const isCut = cut.signal.aborted && (error === cut.signal.reason || (error as Error).name === "AbortError");
    if (!isCut) throw error;
    run.record({ type: "dropped", key: action.key });
  } finally {
    unlisten();
  }
}

async function perform(
  run: Run,
  action: Action,
  { worker, inspector, reader, afar }: Hands,
  signal: AbortSignal,
): Promise<Result> {
  if (afar && goesAfar(action)) {
    const result = await afar.perform(action, signal);
    // A plan's checks may name files of the project, which only this machine has on its disk.
    return result.op === "work" && result.plan?.text
      ? { ...result, plan: await planIn(run, result.plan.text) }
      : result;
  }
  switch (action.op) {
    case "work":
      return {
        op: "work",
        ...(await (run.state.terms.here ? collectHere(run, action, signal) : worker.work(action, signal))),
      };
    case "inspect": {
      const inspection = await inspector.inspect(action);
      const { tree, pinned, proposal } = inspection;
      const made = new Set([pinned.all, pinned.config, proposal?.harness ?? tree, proposal?.fallback ?? tree]);
      for (const other of made) if (other !== tree) await anchor(run.site.repo, run.name, other);
      return { op: "inspect", ...inspection, fired: record(run, inspection.fired) };
    }
    case "restore": {
      recordDisputes(run, action.fired);
      const restored = await inspector.restore(action);
      await anchor(run.site.repo, run.name, restored.tree);
      return { op: "restore", ...restored };
    }
    case "read": {
      assertHeldOut(run.site.contract.checks.filter(({ name }) => action.checks.includes(name)));
      const { op, key: _, ...request } = action;
      const log = (name: string, text: string): void => run.attach(name, text);
      const notice = (text: string): void => run.record({ type: "noticed", text });
      const key = judgesKey(run.state);
      const spent = (more: Usage): void =>
        run.record({ type: "spent", key, total: sumUsage([run.state.spent[key] ?? {}, more]) });
      return {
        op,
        ...(await reader.read(request, {
          signal,
          log,
          notice,
          spent,
          isUnfinished: run.state.phase === "tests",
          doing: (text) => run.doing(text),
          seenRed: () => seenRed(run.state),
        })),
      };
    }
    case "sleep":
      // In short steps, since the machine may sleep too.
      while (Date.now() < action.until) await sleep(Math.min(action.until - Date.now(), 1_000), undefined, { signal });
      return { op: "sleep" };
    case "survey": {
      const { base, coverage } = run.state;
      const { tree } = action;
      run.doing("surveying the change");
      return { op: "survey", ...(await survey(run.site, { base, tree, coverage: coverage[tree] ?? [] })) };
    }
    case "gather":
      return { op: "gather", tree: action.tree, harness: (await gatherHarness(run, inspector)).tree };
    case "commit": {
      if (action.tree === run.state.base) return { op: "commit", commit: run.base, branch: null };
      const { repo } = run.site;
      // Later steps stand on a step's commit, so it goes to the remote, where no goal or trace may be read.
      const isSent = afar && run.state.terms.step;
      const message = isSent ? "A step of an andon run" : commitMessage(run.name, run.ledger.outline(run.name), action);
      const made = await commit(repo, { tree: action.tree, parent: run.base, message });
      await anchor(repo, run.name, made);
      return {
        op: "commit",
        commit: made,
        branch: run.state.terms.step ? null : await placeBranch(repo, run.name, made),
      };
    }
  }
}
