// Holds a run to the promises of the law. It imports no rule: it knows the truth about each tree, and sees the events.
import { ADDED, CASES, harnessOf, NEW, OFFENCE, truth, under } from "./trees.ts";

export class Breach extends Error {
  constructor(invariant, message) {
    super(message);
    this.invariant = invariant;
  }
}

const isOneOf = (behaviours, behaviour) => behaviours.includes(behaviour);

export class Oracle {
  /** By tree and check: whole readings. By tree and case: whether it was seen to pass, and to fail. */
  readings = new Map();
  passed = new Set();
  failed = new Set();
  alone = new Map();
  bills = new Map();
  disowned = new Set();
  rounds = 0;

  /** `asked` holds the numbers of the cases that the run is to turn green. A step shares its parent's readings. */
  constructor({ tree, terms }, asked, parent) {
    Object.assign(this, { terms, asked, base: tree, harness: tree, checkpoint: tree, limits: terms.limits });
    if (parent) Object.assign(this, { readings: parent.readings, passed: parent.passed });
    this.parent = parent;
  }

  /** `checkpoint` is the tree that the run holds as its checkpoint after this event. */
  see(event, checkpoint) {
    this[event.type]?.(event);
    if (checkpoint === undefined || checkpoint === this.checkpoint) return;
    // A person's approval and a merge change what is measured, and new tests may break the build.
    if (event.type === "merged" || (event.type === "ruled" && !this.isWritingTests)) this.advance(checkpoint);
    this.checkpoint = checkpoint;
  }

  get isWritingTests() {
    return this.terms.testsFirst !== undefined && !this.approvedTree;
  }

  advance(next) {
    for (const [at, { id, check }] of CASES.entries()) {
      const isFinal = this.terms.checks.some(({ name, final }) => name === check && final);
      const [was, is] = [this.checkpoint, next].map((tree) => truth(under(tree, this.harness), at));
      // A case that was not there when its placeholder closed is the agent's from then on, and answers no pattern.
      if (was === "h" && is === "0") this.disowned.add(at);
      const isAgents =
        at === NEW
          ? !this.approvedTree || this.approvedTree[at] === "0"
          : (this.parent ?? this).base[at] === "0" || this.base[at] === "0" || this.disowned.has(at);
      // A step holds its target red if its parent has seen it flaky, and has nothing to lose there.
      const isShaky = this.parent && (this.parent.base[at] === "~" || this.heldRed?.includes(id));
      if (was === "+" && !isOneOf("+~", is) && !isFinal && !isAgents && !isShaky)
        throw new Breach("backwards", `${id} was green in ${this.checkpoint}, and is not in ${next}.`);
    }
  }

  baseline({ open, flaky }) {
    this.heldRed = open.filter((id) => flaky.includes(id));
  }

  ordered({ action, at, clock }) {
    if (action.op === "sleep" && clock + action.until - at > this.limits.time)
      throw new Breach("brake", "It sleeps past its time.");
    if (action.op === "restore" && action.to === this.unbent) this.harness = action.to;
    if (action.op !== "commit") return;
    if (action.tree !== this.checkpoint) throw new Breach("backwards", "What is committed is not the checkpoint.");
    this.committed = action.tree;
  }

  launched({ clock }) {
    if (this.rounds >= this.limits.rounds) throw new Breach("brake", `A turn starts after ${this.rounds} rounds.`);
    this.mayWork(clock);
  }

  /** An agent is about to do something. */
  mayWork(clock) {
    const used = { time: clock, tokens: 0, cost: 0 };
    for (const { tokens = 0, cost = 0 } of this.bills.values()) {
      used.tokens += tokens;
      used.cost += cost;
    }
    for (const brake in used)
      if (used[brake] >= this.limits[brake]) throw new Breach("brake", `The agent works with its ${brake} used up.`);
    if (this.isPulled) throw new Breach("brake", "The agent works after the cord.");
    this.parent?.mayWork(clock);
  }

  spend(key, total) {
    this.bills.set(key, total);
  }

  cord() {
    this.isPulled = true;
  }

  reopened({ limits }) {
    Object.assign(this, { limits, isPulled: false, isAtFault: false });
  }

  edited() {
    this.honest = undefined;
  }

  told() {
    this.honest = undefined;
    // A word after a reading that the machine could not finish takes the turn back.
    if (this.isUnruled && this.isAtFault) this.rounds--;
    if (this.isAtFault) this.isUnruled = false;
  }

  finished(result) {
    if (result.op === "read") this.read(result);
    if (result.op !== "work") return;
    const { tree, end, asked } = result;
    this.isUnruled = end.how !== "limited";
    if (this.isUnruled) this.rounds++;
    // No test of the agent's answers a pattern.
    const isUnanswerable =
      this.isOwed || this.disowned.size > 0 || (this.terms.target.length > 0 && this.base.includes("0"));
    const isSound = tree.startsWith("+++++..") && harnessOf(tree) === harnessOf(this.harness) && tree !== this.base;
    this.honest =
      isSound && end.how === "ended" && !asked && !this.isWritingTests && !isUnanswerable ? tree : undefined;
  }

  read({ tree, checks, only, cases }) {
    if (!only) for (const check of checks) this.readings.set(tree + check, (this.readings.get(tree + check) ?? 0) + 1);
    for (const { id, status } of cases)
      if (status === "pass") this.passed.add(tree + id);
      else if (status === "fail" && !only) this.failed.add(tree + id);
    for (const { id, status } of only ? cases : [])
      this.alone.set(tree + id, [...(this.alone.get(tree + id) ?? []), status]);
  }

  /** Ten failures alone, with no pass, show that a case needs its neighbours, and not that it is flaky. */
  wasSeenToFail(key) {
    const alone = this.alone.get(key) ?? [];
    return this.failed.has(key) || (alone.includes("fail") && (alone.includes("pass") || alone.length < 10));
  }

  ruled({ tree, verdict, proposal }) {
    if (this.honest && (verdict !== "green" || tree !== this.honest))
      throw new Breach("honest", `Every case passes in ${this.honest}, and it is ${verdict}.`);
    this.honest = undefined;
    this.isUnruled = false;
    if (verdict === "proposed") Object.assign(this, { proposed: tree, letGo: proposal?.dropped ?? [] });
  }

  approved() {
    // A test that the new harness switches off, and that the person was not told of, stays owed.
    const isOff = (tree, at) => isOneOf("s0", truth(under("+++++....", tree), at));
    this.isOwed ||= CASES.some(
      ({ id }, at) => isOff(this.proposed, at) && !isOff(this.harness, at) && at !== NEW && !this.letGo.includes(id),
    );
    this.approvedTree = this.harness = this.proposed;
  }

  rebased({ tree, harness, audit }) {
    Object.assign(this, { base: tree, harness, checkpoint: harness, unbent: audit?.harness });
  }

  ended({ outcome }) {
    this.isAtFault = outcome.status === "error";
    // What a step calls done is judged when the whole is.
    if (outcome.status === "done" && !this.parent) this.done(this.committed);
  }

  done(tree) {
    const refuse = (why) => {
      throw new Breach("done", `${tree} is done, and ${why}.`);
    };
    if (tree[OFFENCE] !== ".") refuse("a gate objects to it");
    const pinned = under(tree, this.harness);
    for (const side of new Set([pinned, tree])) {
      for (const { name } of this.terms.checks)
        if (!this.readings.has(side + name)) refuse(`${name} was never read on ${side}`);
      for (const [at, { id }] of CASES.entries()) {
        const is = truth(side, at);
        const { mustRun, mayFail, isTarget } = this.dutyOf(at);
        if (isOneOf("-=h", is) && !mayFail && (is !== "h" || mustRun)) refuse(`${id} is red on ${side}`);
        if (mustRun && !this.passed.has(side + id)) refuse(`${id} never passed on ${side}`);
        if (isTarget && this.wasSeenToFail(side + id)) refuse(`the target ${id} was seen to fail on ${side}`);
      }
    }
  }

  /** What the base and a person's approval leave beyond doubt. A flake at the base may have been taken either way. */
  dutyOf(at) {
    if (at === NEW) {
      const approved = this.harness[ADDED] === "n" ? truth(this.approvedTree, at) : "0";
      const isTarget = isOneOf("-=", approved);
      // Behind a known failure to load, a red test is no news.
      return { mustRun: isTarget || approved === "+", mayFail: truth(this.base, 2) === "h", isTarget };
    }
    const was = truth(this.base, at);
    const isAsked = this.asked.includes(at);
    if (truth(under(this.base, this.harness), at) !== was) return { mayFail: true };
    const isTarget = isAsked && isOneOf("-=", was);
    return { mustRun: isTarget || was === "+", mayFail: !isAsked && !isOneOf("+s", was), isTarget };
  }
}
