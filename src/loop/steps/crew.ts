// Drives the steps that the law has started, side by side, and holds the parent's ceiling and cord over them.
import { setTimeout as sleep } from "node:timers/promises";
import { spendBrake } from "../../core/brakes.ts";
import { mayResume } from "../../core/ending.ts";
import { usageOf } from "../../core/state.ts";
import { isCurrent } from "../../core/steps/inheritance.ts";
import { reportOf } from "../../core/steps/report.ts";
import { isDriven, isFinished, spendKey, stepRun } from "../../core/steps/step.ts";
import { boundaryOf, dropLease, takeLease } from "../../ledger/leases.ts";
import { isLocked, lock, runLock } from "../../workspace/lock.ts";
import { startReaper } from "../../workspace/reaper.ts";
import { freeSlots } from "../../workspace/slots.ts";
import { Run } from "../run.ts";
import { rebase } from "./merge.ts";
import { spawn } from "./spawn.ts";

export class Crew {
  private readonly parent: Run;
  private readonly drive: (child: Run) => Promise<void>;
  private readonly jobs = new Map<string, Promise<void>>();
  private readonly children = new Map<string, Run>();
  private readonly stops: (() => void)[];
  private wake = (): void => {};
  private isSuspended = false;
  private isClosing = false;
  private failure: { error: unknown } | undefined;

  constructor(parent: Run, drive: (child: Run) => Promise<void>) {
    this.parent = parent;
    this.drive = drive;
    const unlisten = parent.listen(() => {
      for (const [name, child] of this.children) this.restrain(name, child);
      this.wake();
    });
    this.stops = parent.state.terms.here ? [unlisten] : [unlisten, startReaper()];
  }

  /** Waits until something may have changed. False where a step waits for the agent in the user's tree. */
  async advance(): Promise<boolean> {
    if (this.failure) throw this.failure.error;
    if (this.isSuspended) return false;
    const woken = new Promise<void>((resolve) => {
      this.wake = resolve;
    });
    for (const { name } of this.parent.state.steps.filter((step) => isDriven(step) && !this.jobs.has(step.name))) {
      const job = this.attend(name).catch((error) => {
        this.failure ??= { error };
      });
      this.jobs.set(name, job);
      void job.then(() => this.jobs.delete(name) && this.wake());
    }
    await woken;
    return true;
  }

  /** No step outlives a parent that failed. */
  async close(): Promise<void> {
    this.isClosing = true;
    for (const [name, child] of this.children) this.restrain(name, child);
    await Promise.all(this.jobs.values());
    for (const stop of this.stops.splice(0)) stop();
  }

  private async attend(name: string): Promise<void> {
    const { parent } = this;
    const { ledger, site, driver } = parent;
    const step = site.contract.steps?.find((one) => one.name === name);
    if (!step) throw new Error(`The contract has no step ${name}.`);
    const run = stepRun(parent.name, name);
    const unlock = await lock(runLock(site.repo, run));
    let child: Run | undefined;
    try {
      // A step with steps of its own leaves the leases to them.
      if (!step.steps && !site.contract.here)
        await this.lease(run, step.scope.length > 0 ? step.scope : site.contract.scope);
      if (!ledger.has(run)) await spawn(parent, step);
      child = new Run(site.repo, ledger, run, driver);
      await freeSlots(site.repo.commonDir, run, child.state.launched);
      await this.resume(name, child);
      await this.follow(name, child);
    } finally {
      this.children.delete(name);
      child?.close();
      unlock();
      dropLease(ledger, run);
    }
  }

  /** A parent that is ending need not wait, since its step will not work. */
  private async lease(run: string, scope: string[]): Promise<void> {
    const { parent } = this;
    const { repo, contract } = parent.site;
    const boundary = boundaryOf(contract.project, scope);
    for (let isTold = false; ; isTold = true) {
      const holder = takeLease(parent.ledger, run, boundary, (other) => isLocked(runLock(repo, other)));
      if (!holder || this.isClosing || parent.state.cord || spendBrake(parent.state, parent.now().clock)) return;
      if (!isTold)
        parent.record({ type: "noticed", text: `${run} waits for ${holder}, which works in the same scope.` });
      await sleep(200);
    }
  }

  private async resume(name: string, child: Run): Promise<void> {
    const { parent } = this;
    const { outcome, limits } = child.state;
    const isDue = outcome && isFinished(outcome) && this.isMerging(name);
    if (isDue && !isCurrent(parent.state, name, reportOf(child.state, outcome))) await rebase(parent, name, child);
    else if (outcome && mayResume(child.state)) child.record({ type: "reopened", limits });
  }

  private async follow(name: string, child: Run): Promise<void> {
    const { parent } = this;
    const key = spendKey(name);
    const tell = (): void => {
      const total = usageOf(child.state);
      if (JSON.stringify(total) !== JSON.stringify(parent.state.spent[key] ?? {}))
        parent.record({ type: "spent", key, total });
      // A step's turns may be the only ones that a worker without a sandbox takes.
      const { noSandbox } = child.state;
      if (noSandbox !== undefined && parent.state.noSandbox === undefined)
        parent.record({ type: "noticed", text: `The step ${name} has no sandbox: ${noSandbox}.`, noSandbox });
      if (child.state.pending?.op === "work" && this.isMerging(name)) parent.record({ type: "bounced", step: name });
    };
    child.listen(tell);
    this.children.set(name, child);
    tell();
    this.restrain(name, child);
    await this.drive(child);

    const { outcome, checkpoint } = child.state;
    if (!outcome) this.isSuspended = true;
    else {
      const cases = isFinished(outcome) ? checkpoint?.cases : undefined;
      parent.record({ type: "returned", step: name, report: reportOf(child.state, outcome), cases });
    }
  }

  /** A first pull of the cord lets a merge be judged, as it lets a round be read. */
  private restrain(name: string, child: Run): void {
    const { state } = this.parent;
    if (child.state.outcome) return;
    const by = spendBrake(state, this.parent.now().clock);
    if (by && !child.state.braked) child.record({ type: "braked", by });
    // A step leaves off by itself when the caller has gone, and stays open for the next.
    const isUrgent = (this.isClosing && !this.parent.driver.gone?.aborted) || state.cord === "now";
    if (isUrgent ? child.state.cord !== "now" : state.cord && !child.state.cord && !this.isMerging(name)) {
      child.record({ type: "cord" });
      this.restrain(name, child);
    }
  }

  private isMerging(name: string): boolean {
    return this.parent.state.steps.some((step) => step.name === name && step.stage === "merging");
  }
}
