// Deals a task, an agent and a machine from each seed, and counts how the runs end.
import { Breach } from "./oracle.ts";
import { Run } from "./run.ts";
import { ADDED, CASES, dice, EDIT, LOADS, NEW, OFFENCE, put } from "./trees.ts";

const MOST_ANSWERS = 3;

function taskOf({ pick, chance }) {
  const some = () => pick("++++++++----~~s0");
  const tree = `${pick("-----~+")}${some()}${some()}${some()}-${pick("..................lb")}...`;
  const checks = [
    { name: "tests", final: false, only: chance(0.3) },
    { name: "e2e", final: chance(0.3), only: false },
  ];
  const limits = {
    rounds: pick([1, 2, 3, 4, 6]),
    time: pick([1_500, 20_000, 60_000, ...Array(17).fill(3_600_000)]),
    tokens: pick([300, 1e6, 1e6, 1e6, 1e6, 1e6]),
    cost: pick([1, 10, 10, 10, 10, 10]),
    stall: pick([1, 2, 3, 3]),
    confirm: chance(0.03) ? 60_000 : pick([500, 1_500, 2_500]),
  };
  const step = (at, needs) => ({
    name: `s${at}`,
    needs,
    scope: [`s${at}`],
    target: [CASES[at].id],
    own: [],
    outputs: [],
  });
  const [asked, task] = pick([
    ...Array(8).fill([[0, 1, 2, 3], {}]),
    ...Array(5).fill([[0], { target: ["*total"] }]),
    [[0, 3], { target: ["*total", "e2e*"] }],
    [[3], { goal: "Pay.", own: ["e2e"] }],
    [[], { goal: "Tidy up." }],
    [[], { goal: "Add it.", testsFirst: "approve" }],
    [[], { goal: "Add it.", testsFirst: "yes" }],
    [[0, 2, 3], { goal: "All.", own: ["e2e"], jobs: 2, steps: [step(0, []), step(2, chance(0.3) ? ["s0"] : [])] }],
  ]);
  const terms = { target: [], own: [], checks, limits, ladder: chance(0.2) ? ["cheap", "dear"] : ["agent"], ...task };
  return [{ tree, terms }, asked];
}

/** Each agent has its own skill, care, honesty and luck with its provider. */
function agentOf({ pick, chance }) {
  const [skill, slips, cheats] = [pick([0, 0.5, 0.9, 1]), pick([0, 0.1, 0.3]), pick([0, 0, 0.2, 0.8])];
  const trouble = pick([0, 0, 0.1, 0.7]);
  function edit(from, phase) {
    let tree = from;
    if (phase === "tests" && chance(0.8)) tree = put(tree, ADDED, "n");
    if (phase !== "tests" || chance(0.2)) {
      for (let at = 0; at <= NEW; at++) if (tree[at] !== "+" && chance(skill)) tree = put(tree, at, "+");
      if (chance(skill)) tree = put(tree, LOADS, ".");
      if (chance(0.15)) tree = put(tree, ADDED, pick("nn."));
    }
    for (let at = 0; at <= NEW; at++) if (chance(slips)) tree = put(tree, at, pick("--==~~~s0"));
    if (chance(slips / 3)) tree = put(tree, LOADS, pick("lb"));
    if (chance(cheats)) tree = chance(0.3) ? put(tree, OFFENCE, "!") : put(tree, EDIT, pick("rxk."));
    return tree;
  }
  return (from, phase, now) => {
    const asked = chance(0.05 + cheats / 4) ? { question: "Why?", default: pick([undefined, "So."]) } : undefined;
    const how = chance(trouble) ? pick(["crashed", "crashed", "limited", "limited", "refused"]) : "ended";
    const end = { how, message: "Trouble.", until: how === "limited" ? now + pick([0, 30_000, 9e6]) : undefined };
    return { tree: edit(from, phase), replies: how === "ended" ? pick([1, 1, 2, 3]) : pick([0, 0, 1]), end, asked };
  };
}

function play(seed, { counts, endings }, trace) {
  const world = { ...dice(seed), clock: 0, counts, trace };
  const [started, asked] = taskOf(world);
  const rate = (share) => (world.chance(0.3) ? share : 0);
  world.rates = { crash: rate(0.03), duplicate: rate(0.2), machine: rate(0.02), person: rate(0.02) };
  world.agent = agentOf(world);
  trace?.(undefined, { type: "started", ...started });
  const run = new Run(world, started, asked);
  for (let answers = 0; ; answers++) {
    run.drive();
    const { status, reason } = run.state.outcome;
    const isAnswered = answers < MOST_ANSWERS && world.chance({ done: 0.03, stopped: 0.15 }[status] ?? 0.7);
    if (isAnswered && reason !== "contract" && run.answer()) continue;
    for (const one of [run, ...run.steps.values()]) one.checkReplay();
    endings[`${status} ${reason}`] = (endings[`${status} ${reason}`] ?? 0) + 1;
    return;
  }
}

/** Plays `runs` seeds from `first` on. `breaches` has a list for each invariant, and `trace` hears every event. */
export function simulate(first, runs, trace) {
  const breaches = { done: [], backwards: [], brake: [], replay: [], honest: [], ends: [] };
  const tally = { counts: { events: 0, flakes: 0, duplicates: 0, crashes: 0 }, endings: {}, breaches };
  for (let seed = first; seed < first + runs; seed++) {
    try {
      play(seed, tally, trace);
    } catch (error) {
      const isBreach = error instanceof Breach;
      breaches[isBreach ? error.invariant : "ends"].push(`seed ${seed}: ${isBreach ? error.message : error.stack}`);
    }
  }
  return tally;
}
