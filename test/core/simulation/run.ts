// One run of the law in a random world. It stands where the loop does: decide, append, perform.
import { cutReason, renewed, spendBrake } from "../../../src/core/brakes.ts";
import { decide } from "../../../src/core/decide.ts";
import { mayResume } from "../../../src/core/ending.ts";
import { fold, replay } from "../../../src/core/fold.ts";
import { fire } from "../../../src/core/gates/firing.ts";
import { usageOf } from "../../../src/core/state.ts";
import { checksFor, inheritanceOf, isCurrent, needsAudit } from "../../../src/core/steps/inheritance.ts";
import { reportOf } from "../../../src/core/steps/report.ts";
import { isDriven, isFinished, spendKey } from "../../../src/core/steps/step.ts";
import { Breach, Oracle } from "./oracle.ts";
import { ADDED, CASES, EDIT, harnessOf, LOADS, OFFENCE, put, truth, under } from "./trees.ts";

const MOST_EVENTS = 3_000;
const READING = 1_000;
/** Facts with a key, which a worker or a retry may deliver again at any later time. */
const KEYED = new Set(["launched", "spent", "finished", "dropped"]);
const CUT_SHORT = new Set(["work", "read", "sleep"]);
const FIRED = fire({ name: "scope", tier: "block" }, [{ file: "offence", text: "Seen." }]);
/** The parts of a tree, as files. */
const FILES = { code: [0, OFFENCE], offence: [OFFENCE, ADDED], harness: [ADDED] };

export class Run {
  /** Without the duplicates. */
  ledger = [];
  keyed = [];
  steps = new Map();

  /** `world` has the dice, the clock, the agent and the counts, and is shared with the steps. */
  constructor(world, started, asked, parent) {
    Object.assign(this, { world, parent, oracle: new Oracle(started, asked, parent?.oracle) });
    this.ledger.push({ type: "started", base: "base", ...started, seq: 1, at: 0, clock: 0 });
    this.state = replay(this.ledger);
  }

  record(fact) {
    const { world } = this;
    const event = Object.assign(fact, { seq: this.ledger.length + 1, at: world.clock, clock: world.clock });
    this.ledger.push(event);
    this.state = fold(this.state, event);
    world.counts.events++;
    world.trace?.(this.state.terms.step?.name, event);
    this.oracle.see(event, this.state.checkpoint?.tree);
    if (KEYED.has(event.type)) this.keyed.push(event);
    if (this.keyed.length > 0 && world.chance(world.rates.duplicate)) {
      const again = world.pick(this.keyed);
      world.counts.duplicates++;
      world.trace?.("again", again);
      this.state = fold(this.state, again);
    }
  }

  /** The process dies, and the next one has only the ledger's JSON. */
  crash() {
    this.world.counts.crashes++;
    this.state = this.checkReplay(JSON.parse(JSON.stringify(this.ledger)));
  }

  checkReplay(events = this.ledger) {
    const replayed = replay(events);
    const where = differenceOf(this.state, replayed);
    if (where !== undefined) throw new Breach("replay", `The ledger gives another state${where}.`);
    return replayed;
  }

  drive() {
    const { world } = this;
    while (!this.state.outcome) {
      if (this.ledger.length > MOST_EVENTS) throw new Breach("ends", "The run does not end.");
      this.befall();
      const ruling = decide(this.state, { at: world.clock, clock: world.clock });
      if (ruling) this.record(ruling);
      else if (this.state.pending) this.attempt(this.state.pending);
      else this.attend(world.pick(this.state.steps.filter(isDriven)));
    }
  }

  /** What may happen between any two events. */
  befall() {
    const { world, parent } = this;
    if (world.chance(world.rates.crash)) this.crash();
    if (world.chance(world.rates.person))
      (parent ?? this).record(world.chance(0.5) ? { type: "cord" } : { type: "told", text: "Use cents." });
    if (!parent) return;
    const [total, key] = [usageOf(this.state), spendKey(this.state.terms.step.name)];
    if (differenceOf(total, parent.state.spent[key] ?? {}) !== undefined) parent.record({ type: "spent", key, total });
    const by = spendBrake(parent.state, world.clock);
    if (by && !this.state.braked) this.record({ type: "braked", by });
    if (parent.state.cord && !this.state.cord) this.record({ type: "cord" });
  }

  attempt(action) {
    const { world } = this;
    const { key, op } = action;
    if (CUT_SHORT.has(op) && this.state.launched === undefined && cutReason(this.state, world.clock))
      return this.record({ type: "dropped", key });
    if (op === "read" && world.chance(world.rates.machine))
      return this.record({ type: "ended", outcome: { status: "error", reason: "machine" } });
    const result = this[op](action);
    // The deed is done, and its result is lost.
    if (!result || world.chance(world.rates.crash)) return this.crash();
    this.record({ type: "finished", key, op, ...result });
  }

  work({ key, from }) {
    const { world, oracle } = this;
    if (this.state.launched !== undefined) return { tree: this.files ?? from, end: { how: "cut", by: "interruption" } };
    if (this.parent?.state.steps.some(({ name, stage }) => name === this.state.terms.step.name && stage === "merging"))
      this.parent.record({ type: "bounced", step: this.state.terms.step.name });
    this.record({ type: "launched", key, slot: 1 });
    this.files = from;
    const { tree, replies, ...turn } = world.agent(from, this.state.phase, world.clock);
    for (let reply = 1; reply <= replies; reply++) {
      const by = cutReason(this.state, world.clock);
      if (by) return { tree: this.files, end: { how: "cut", by } };
      oracle.mayWork(world.clock);
      world.clock += 5_000;
      this.files = tree;
      const total = { tokens: 100 * reply, cost: 0.25 * reply };
      oracle.spend(key, total);
      this.parent?.oracle.spend(`${this.state.terms.step.name} ${key}`, total);
      this.record({ type: "spent", key, total });
      this.befall();
    }
    return { tree: this.files, ...turn };
  }

  inspect({ tree, harness, checkpoint }) {
    const differs = (file, other = harness) => tree.slice(...FILES[file]) !== other.slice(...FILES[file]);
    const isRewrite = (old) => tree[EDIT] !== old[EDIT] || (old[ADDED] === "n" && tree[ADDED] !== "n");
    const proposal = { harness: under(harness, tree), fallback: under(tree, checkpoint ?? harness) };
    return {
      tree,
      pinned: { all: under(tree, harness), config: tree },
      harnessFiles: differs("harness") ? ["harness"] : [],
      codeFiles: ["code", "offence"].filter((file) => differs(file)),
      isRewrite: isRewrite(harness),
      fired: tree[OFFENCE] === "!" ? FIRED : [],
      orphans: [],
      unread: [],
      proposal: checkpoint && differs("harness") ? { ...proposal, isRewrite: isRewrite(checkpoint) } : undefined,
    };
  }

  restore({ tree, to, whole, harness, code }) {
    const named = whole || harness || code ? [whole, harness, code].flatMap((list) => list ?? []) : Object.keys(FILES);
    const files = named.filter((file) => tree.slice(...FILES[file]) !== to.slice(...FILES[file]));
    return { tree: files.reduce((now, file) => put(now, FILES[file][0], to.slice(...FILES[file])), tree), files };
  }

  read({ tree, why, checks, only }) {
    const { world } = this;
    world.clock += READING;
    const cases = [];
    if (tree[LOADS] === "b") cases.push({ id: "(build)", check: "*", status: "fail", kind: "placeholder" });
    if (tree[LOADS] === "l" && checks.includes("tests"))
      cases.push({ id: "tests > cart.js", check: "tests", status: "fail", kind: "placeholder", group: "cart.js" });
    for (const [at, { id, check, group }] of CASES.entries()) {
      const is = truth(tree, at);
      if (is === "0" || is === "h" || !checks.includes(check) || (only && !only.includes(id))) continue;
      if (is === "~") world.counts.flakes++;
      const status = is === "s" ? "skip" : is === "+" || (is === "~" && world.chance(0.6)) ? "pass" : "fail";
      cases.push({ id, check, group, status, message: status === "fail" ? `got ${is}` : undefined });
    }
    return { tree, why, checks, only, cases, took: READING };
  }

  sleep({ until }) {
    this.world.clock = Math.max(this.world.clock, until);
    return {};
  }

  survey({ tree }) {
    return { tree, radius: null, untested: null, unmeasured: [], literals: [], gaps: [] };
  }

  gather({ tree }) {
    return { tree, harness: this.state.base };
  }

  commit({ tree }) {
    return { commit: tree, branch: null };
  }

  /** Drives a step until it rests, on the merged tree if it is its turn. */
  attend({ name, stage }) {
    const { cases, ...inherited } = inheritanceOf(this.state, name);
    const [{ tree }, checks] = [this.state.checkpoint, checksFor(this.state, name)];
    if (!this.steps.has(name)) {
      const { target } = this.state.terms.steps.find((step) => step.name === name);
      const terms = { ...this.state.terms, steps: undefined, goal: name, target, checks, step: { name, among: 2 } };
      this.steps.set(name, new Run(this.world, { tree, terms, inherited, cases }, [], this));
    }
    const step = this.steps.get(name);
    const { base, checkpoint, limits, outcome } = step.state;
    if (stage === "merging" && isFinished(outcome) && !isCurrent(this.state, name, reportOf(step.state, outcome))) {
      const move = (own) => Array.from(tree, (part, at) => (own[at] === base[at] ? part : own[at])).join("");
      const [merged, harness, root] = [move(checkpoint.tree), move(step.state.harness), this.state.base];
      const files = harnessOf(harness) === harnessOf(root) ? [] : ["harness"];
      const audit = needsAudit(this.state)
        ? { tree: under(merged, root), harness: under(harness, root), files }
        : undefined;
      step.record({ type: "rebased", base: tree, tree, harness, merged, audit, checks, inherited, cases });
    } else if (outcome && mayResume(step.state)) step.record({ type: "reopened", limits });
    step.drive();
    step.befall();
    const { state } = step;
    const standing = isFinished(state.outcome) ? state.checkpoint.cases : undefined;
    this.record({ type: "returned", step: name, report: reportOf(state, state.outcome), cases: standing });
  }

  /** A person answers a run at rest, as `approve`, `tell`, `open` and `resume` do. Returns whether it goes on. */
  answer() {
    const { world, state } = this;
    const verb = world.pick(
      state.proposed ? ["approve", "approve", "tell", "open"] : ["tell", "resume", "resume", "open"],
    );
    if (verb === "approve") this.record({ type: "approved", by: "person" });
    else if (verb === "tell" && !state.terms.steps) this.record({ type: "told", text: "Use cents." });
    else {
      if (verb === "open" && state.checkpoint && !state.terms.steps) {
        const from = state.turn?.tree ?? state.from;
        const { tree } = world.agent(from, state.phase, world.clock);
        if (tree !== from) this.record({ type: "edited", tree, isHarness: harnessOf(tree) !== harnessOf(from) });
      }
      if (!mayResume(this.state)) return false;
    }
    this.record({ type: "reopened", limits: verb === "tell" ? renewed(this.state) : state.limits });
    return true;
  }
}

/** Where two JSON values first differ. A key that is undefined is one that is absent. */
function differenceOf(one, other) {
  if (one === other) return undefined;
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return "";
  for (const key in one) {
    const where = differenceOf(one[key], other[key]);
    if (where !== undefined) return ` > ${key}${where}`;
  }
  for (const key in other) if (one[key] === undefined && other[key] !== undefined) return ` > ${key}`;
  return undefined;
}
