// A run that this process holds: its state, kept level with the ledger.
import type { Agent } from "../agents/agent.ts";
import { type Contract, withPlan } from "../contract/contract.ts";
import type { Event, Fact, Now, Ruling } from "../core/events.ts";
import { fold, replay } from "../core/fold.ts";
import type { Ms } from "../core/reading.ts";
import type { State } from "../core/state.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { type Clock, startClock } from "../workspace/clock.ts";
import type { Repository } from "../workspace/repository.ts";
import type { Visit } from "./here.ts";
import { type Site, siteOf } from "./site.ts";

/** Whoever shows a run's progress. */
export type Watcher = {
  /** Every event in order. `isNew` is false for those from before this process took the run. */
  event(event: Event, isNew: boolean): void;
  tick(state: State, now: Now, doing: string): void;
};

/** What the face that drives a run brings to it, and to its steps. */
export type Driver = {
  watch?(run: string): Watcher;
  /** Where the agent in the user's tree has called. */
  visit?: Visit;
  /** Aborted when the caller has gone: a reading is cut short, and the run stays open for the next. */
  gone?: AbortSignal;
  /** It takes every turn, in place of the contract's. */
  agent?: Agent;
};

export class Run {
  readonly name: string;
  readonly ledger: Ledger;
  readonly site: Site;
  readonly driver: Driver;
  /** As it was stored. That of `site` also holds the steps that the agent has drafted. */
  readonly contract: Contract;
  state: State;
  private readonly listeners = new Set<() => void>();
  private passed = 0;
  private seq: number;
  private activity = "";
  private readonly watcher: Watcher | undefined;
  private readonly clock: Clock;

  constructor(repo: Repository, ledger: Ledger, name: string, driver: Driver = {}) {
    const events = ledger.events(name);
    const [started] = events;
    if (started?.type !== "started") throw new Error(`The run ${name} never started.`);
    this.name = name;
    this.ledger = ledger;
    this.driver = driver;
    this.watcher = driver.watch?.(name);
    this.site = siteOf(repo, started.contract as Contract);
    this.contract = this.site.contract;
    this.state = replay(events);
    this.site.contract = withPlan(this.contract, this.state.plan);
    this.seq = events.length;
    for (const event of events) this.watcher?.event(event, this.state.orders === 0);
    // Other processes append too: `andon tell` and `andon stop`.
    this.clock = startClock(this.state.clock, () => this.catchUp());
  }

  /** The base commit. */
  get base(): string {
    return this.state.commit;
  }

  now(): Now {
    return { at: Date.now(), clock: this.clock.read() + this.passed };
  }

  /** Counts time that went by while no process held the run. */
  pass(time: Ms): void {
    this.passed += time;
  }

  /** Calls back whenever the state or the clock has moved, until what it returns is called. */
  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  record(fact: Fact): void {
    this.ledger.append(this.name, fact, this.now());
    this.catchUp();
  }

  /** A ruling holds only for the state on which it was made. If a fact came in between, it is dropped and made again. */
  rule(ruling: Ruling): void {
    this.ledger.append(this.name, ruling, this.now(), this.seq);
    this.catchUp();
  }

  /** Keeps a prompt or a log with the round in hand. */
  attach(name: string, text: string): void {
    const round = this.state.baseline ? this.state.rounds.length + 1 : 0;
    this.ledger.attach(this.name, { round, name, text });
  }

  doing(text: string): void {
    this.activity = text;
  }

  close(): void {
    this.clock.stop();
  }

  private catchUp(): void {
    for (const event of this.ledger.events(this.name, this.seq)) {
      this.state = fold(this.state, event);
      this.seq = event.seq;
      if (event.type === "finished" && event.op === "work")
        this.site.contract = withPlan(this.contract, this.state.plan);
      if (event.type === "ordered") this.activity = "";
      this.watcher?.event(event, true);
    }
    this.watcher?.tick(this.state, this.now(), this.activity);
    for (const listener of this.listeners) listener();
  }
}
