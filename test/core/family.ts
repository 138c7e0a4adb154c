// A parent and its steps under the law, with no git and no process. `pick` chooses which step moves next.
import { decide } from "../../src/core/decide.ts";
import { replay } from "../../src/core/fold.ts";
import { checksFor, inheritanceOf, isCurrent, needsAudit } from "../../src/core/steps/inheritance.ts";
import { reportOf } from "../../src/core/steps/report.ts";
import { isDriven, isFinished } from "../../src/core/steps/step.ts";
import { World } from "./world.ts";

/** A step's turn is laid over the tree on which it starts. The last turn repeats. */
class Child extends World {
  constructor(parent, { name, target, turns }) {
    super({}, turns);
    this.trees = parent.trees;
    const { cases, ...inherited } = inheritanceOf(parent.state, name);
    const own = { goal: name, target, checks: checksFor(parent.state, name), step: { name, among: 10 } };
    const terms = { ...this.state.terms, ...own, limits: { rounds: 3 } };
    this.events = [{ ...this.events[0], tree: parent.state.checkpoint.tree, terms, inherited, cases }];
    this.state = replay(this.events);
  }

  work({ key, from }) {
    const edits = this.turns[Math.min(this.starts.length, this.turns.length - 1)];
    this.starts.push(this.trees.get(from));
    this.record({ type: "launched", key, slot: 1 });
    return { tree: this.plant({ ...this.trees.get(from), ...edits }), end: { how: "ended" } };
  }
}

export class Family extends World {
  children = new Map();
  /** The parent's state after each of its events. */
  history = [];

  /** `judge` gives the results that follow from a whole table, such as a case that two steps break together. */
  constructor(base, steps, { judge = () => ({}), pick = () => 0, ...terms } = {}) {
    const whole = steps.map((step) => ({ needs: [], scope: [step.name], own: [], outputs: [], ...step }));
    super(base, [], { goal: "All.", steps: whole, ...terms });
    Object.assign(this, { judge, pick });
  }

  record(fact) {
    super.record(fact);
    this.history.push(this.state);
    const step = fact.type === "spawned" && this.state.terms.steps.find(({ name }) => name === fact.step);
    if (step) this.children.set(step.name, new Child(this, step));
    return this;
  }

  drive() {
    while (!this.state.outcome) {
      if (this.events.length > 1_000) throw new Error("The run does not end.");
      const ruling = decide(this.state, { at: this.clock, clock: this.clock });
      const { pending, steps } = this.state;
      const driven = steps.filter(isDriven);
      if (ruling) this.record(ruling);
      else if (pending)
        this.record({ type: "finished", key: pending.key, op: pending.op, ...this[pending.op](pending) });
      else this.attend(driven[this.pick() % driven.length]);
    }
    return this;
  }

  attend({ name, stage }) {
    const child = this.children.get(name);
    if (stage === "merging" && !isCurrent(this.state, name, reportOf(child.state))) this.rebase(name, child);
    const { outcome, checkpoint } = child.drive().state;
    const cases = isFinished(outcome) ? checkpoint.cases : undefined;
    this.record({ type: "returned", step: name, report: reportOf(child.state, outcome), cases });
  }

  rebase(name, child) {
    const { tree } = this.state.checkpoint;
    const was = this.trees.get(child.state.base);
    const own = Object.entries(child.checkpoint).filter(([id, result]) => was[id] !== result);
    const table = { ...this.trees.get(tree), ...Object.fromEntries(own) };
    const merged = this.plant({ ...table, ...this.judge(table) });
    const { cases, ...inherited } = inheritanceOf(this.state, name);
    const checks = checksFor(this.state, name);
    const [unbent, harness] = [merged, tree].map((one) => this.under(one, this.state.base));
    const files = this.trees.get(tree).$tests ? ["cart.test.js"] : [];
    const audit = needsAudit(this.state) ? { tree: unbent, harness, files } : undefined;
    child.record({ type: "rebased", base: "head", tree, harness: tree, merged, audit, checks, inherited, cases });
  }

  gather({ tree }) {
    return { tree, harness: this.state.base };
  }

  get stages() {
    return Object.fromEntries(this.state.steps.map(({ name, stage }) => [name, stage]));
  }
}
