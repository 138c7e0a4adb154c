// Performs `work`: prepares the agent's checkout, lets it take its turn, and snapshots what it left.
import { posix as path } from "node:path";
import { type AgentChoice, FUNCTION } from "../agents/agent.ts";
import { agentFor } from "../agents/index.ts";
import { prepareWith } from "../checks/measure.ts";
import { left } from "../core/brakes.ts";
import { AndonError } from "../core/error.ts";
import type { Action, TurnEnd, Worked } from "../core/events.ts";
import type { Tree } from "../core/reading.ts";
import { ladderOf } from "../core/terms.ts";
import { higher, type Usage } from "../core/usage.ts";
import { promptFor } from "../views/prompt.ts";
import type { Checkout } from "../workspace/checkout.ts";
import { anchor } from "../workspace/commits.ts";
import { onlyInstalls } from "../workspace/manifests.ts";
import { changedPaths } from "../workspace/repository.ts";
import { reclaimSlot } from "../workspace/slots.ts";
import { Ahead } from "./ahead.ts";
import { planIn, readNote, readQuestion } from "./ask.ts";
import { withDesk } from "./calls/in-run.ts";
import { changedForMemory } from "./memory.ts";
import type { Run } from "./run.ts";
import { benchOf, checkoutIn, leaseCheckout } from "./site.ts";
import { askFileIn, planFileIn, takeTurn } from "./turn.ts";

type Work = Extract<Action, { op: "work" }>;

/** A function's spend went straight to the ledger. */
const recovered = (choice: AgentChoice, scratch: string): Promise<Usage> | undefined =>
  choice.use === FUNCTION ? undefined : agentFor(choice).recover?.(scratch);

/** What `tree` holds beyond the base and the approved tests, from the project. */
async function addedIn({ site: { repo, contract }, state }: Run, tree: Tree): Promise<string[]> {
  const files = await changedPaths(repo, state.harness, tree, "A");
  return files.map((file) => path.relative(`/${contract.project}`, `/${file}`));
}

export class Worker {
  private readonly run: Run;
  private checkout: Checkout | undefined;
  private ahead: Ahead<Checkout> | undefined;

  constructor(run: Run) {
    this.run = run;
  }

  /** Lays the first turn's checkout while the base is read. A `setup` that may disturb the checks waits for that turn. */
  prepareAhead(): void {
    const { base } = this.run.state;
    const { parallel, setup = "" } = this.run.site.contract;
    const isSafe = parallel || onlyInstalls(setup);
    this.ahead = new Ahead((signal, due) => this.prepare(base, signal, isSafe ? undefined : due));
  }

  async work(action: Work, signal: AbortSignal): Promise<Worked> {
    const { run } = this;
    const { site, state } = run;
    if (state.launched !== undefined) return this.recover(action, state.launched);
    const choice = ladderOf(site.contract, state.phase)[action.rung];
    if (!choice) throw new Error(`The ladder has no rung ${action.rung}.`);
    const checkout = await this.checkoutFor(action.from, signal);
    signal.throwIfAborted();

    const scratch = checkout.scratch();
    const files = { askFile: askFileIn(scratch), planFile: planFileIn(scratch) };
    const changed = await changedForMemory(run);
    const isFilesOnly = choice.mode === "files";
    const added = isFilesOnly ? await addedIn(run, action.from) : undefined;
    const briefing = { ...site.contract, ...files, base: run.base, changed, isFilesOnly };
    const prompt = site.mask(promptFor(run.state, briefing));
    run.attach("prompt", prompt);
    checkout.slot.save({ run: run.name });
    run.record({ type: "launched", key: action.key, slot: checkout.slot.number });

    const { tokens, cost } = left(run.state, run.now().clock);
    return withDesk(run, checkout.dir, scratch, async (desk) => {
      let [tools, isUnasked] = [0, false];
      const end = await takeTurn(site, checkout, {
        agent: run.driver.agent ?? agentFor(choice),
        choice,
        round: action.round,
        phase: state.phase,
        prompt,
        added,
        scratch,
        desk,
        idle: state.limits.idle,
        left: { tokens, cost },
        signal,
        spent: (total) => this.spend(action, total),
        usedTool: () => tools++,
        ranUnasked() {
          isUnasked = true;
        },
        doing: (text) => run.doing(text),
        log: (text) => run.attach("agent", text),
        notice: (text) => run.record({ type: "noticed", text }),
      });
      // A turn may be cut between a tool call and its hook.
      if (isUnasked || (tools > Number(end.how === "cut") && !desk.wasAsked()))
        run.record({ type: "unhooked", round: action.round });
      return this.collect(checkout, end);
    });
  }

  /** The checkout, holding `tree`. A `setup` that fails on the agent's own change is the agent's to mend. */
  async prepare(tree: Tree, signal?: AbortSignal, maySetUp?: Promise<void>): Promise<Checkout> {
    const { run } = this;
    const { site } = run;
    const { setup } = site.contract;
    this.checkout ??= await leaseCheckout(site, "agent");
    if (this.checkout.slot.note.root !== site.repo.root) this.checkout.slot.save({ root: site.repo.root });
    const bench = benchOf(site, this.checkout, tree, signal);
    const broken = await this.checkout.prepare(tree, run.base, async () => {
      if (setup === undefined) return undefined;
      await maySetUp;
      if (run.state.baseline) run.doing("setup");
      const { log, broken } = await prepareWith("setup", setup, bench);
      run.attach("setup", log);
      return broken;
    });
    if (broken && tree === run.state.base) throw new AndonError("setup", broken.message, broken.hint);
    return this.checkout;
  }

  /** The checkout stays reserved for this run while a round in it is unread. */
  async close(): Promise<void> {
    await this.ahead?.drop();
    const slot = this.checkout?.slot;
    slot?.release(this.run.state.launched === slot.number ? {} : { run: undefined });
  }

  private async checkoutFor(tree: Tree, signal: AbortSignal): Promise<Checkout> {
    const { ahead } = this;
    this.ahead = undefined;
    if (ahead && tree === this.run.state.base) return ahead.take(signal);
    await ahead?.drop();
    return this.prepare(tree, signal);
  }

  /** andon died in this round. It counts once, with the files and the spend that it left. */
  private async recover(action: Work, number: number): Promise<Worked> {
    const { run } = this;
    const end: TurnEnd = { how: "cut", by: "interruption" };
    const slot = await reclaimSlot(number, run.site.repo.commonDir, run.name);
    if (!slot) {
      run.record({ type: "noticed", text: `The checkout of round ${action.round} is gone, and its files with it.` });
      return { tree: action.from, end };
    }
    this.checkout = checkoutIn(run.site, slot);
    const [scratch, choice] = [this.checkout.lastScratch(), ladderOf(run.site.contract, run.state.phase)[action.rung]];
    const total = scratch && choice && (await recovered(choice, scratch));
    if (total) this.spend(action, total);
    return this.collect(this.checkout, end);
  }

  private async collect(checkout: Checkout, end: TurnEnd): Promise<Worked> {
    const { site, name, state } = this.run;
    const scratch = checkout.lastScratch();
    const noteIn = (fileIn: typeof askFileIn): string => (scratch === undefined ? "" : readNote(fileIn(scratch)));
    const asked = readQuestion(noteIn(askFileIn), site.mask);
    if (state.phase === "plan")
      return { tree: state.base, end, asked, plan: await planIn(this.run, noteIn(planFileIn)) };
    const tree = await checkout.snapshot();
    await anchor(site.repo, name, tree);
    return { tree, end, asked };
  }

  private spend({ key }: Work, reported: Usage): void {
    const total = higher(this.run.state.spent[key], reported);
    if (total) this.run.record({ type: "spent", key, total });
  }
}
