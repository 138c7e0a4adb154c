// The outer loop does no work: it starts steps, lets their merges take turns, and has the whole judged as one round.
import { spendBrake } from "../brakes.ts";
import { byId, EVERY_CHECK, type Held, isRed } from "../case.ts";
import { braked, CORD, finished } from "../ending.ts";
import type { Findings, Merged, Order, Outcome, Ruling } from "../events.ts";
import { findingsOf } from "../findings.ts";
import type { Ms } from "../reading.ts";
import { recentRounds, type State } from "../state.ts";
import { isAskedFor, openCases } from "../target.ts";
import { nextStep } from "./graph.ts";
import { isCurrent } from "./inheritance.ts";
import { isDriven, type Report, type StepState } from "./step.ts";

/** No answer means that steps are at work. */
export function ruleOnSteps(state: State, checkpoint: Findings, clock: Ms): Ruling | Order | Outcome | undefined {
  const { steps, terms, cord } = state;
  const due = steps.some(({ stage }) => stage === "merging") ? [] : steps.filter(({ stage }) => stage === "finished");
  // What was judged on the tree as it stands is kept as it is.
  const current = due.find(({ name, report }) => report && isCurrent(state, name, report));
  if (current?.report) return merged(state, checkpoint, current, current.report);
  if (due[0] && cord !== "now") return { type: "merging", step: due[0].name };

  const brake = spendBrake(state, clock);
  // One tree can hold only one step's unfinished work.
  const isHalted = cord || brake || (terms.here && steps.some(({ stage }) => stage === "held"));
  const next = isHalted ? undefined : nextStep(terms.steps ?? [], steps, terms.jobs ?? 1);
  if (next !== undefined) return { type: "spawned", step: next };
  if (steps.some(isDriven)) return undefined;
  if (steps.some(({ stage }) => stage !== "merged"))
    return cord ? CORD : brake ? braked(state, brake) : heldBack(steps);

  const whole = recentRounds(state).findLast(({ phase }) => phase === "steps");
  if (!whole) return cord === "now" ? CORD : { op: "gather", tree: checkpoint.tree };
  return whole.verdict === "green" ? finished(state) : { status: "stopped", reason: "unmet" };
}

/** The step's standing becomes the parent's. Its targets stay targets, so that the whole confirms them. */
function merged({ terms }: State, before: Findings, { name, cases = [] }: StepState, report: Report): Merged {
  const [was, isAsked, read] = [byId(before.cases), isAskedFor(terms), new Set([...report.checks, EVERY_CHECK])];
  const cast = (item: Held): Held => {
    // What an agent added stays its own, though it was part of this step's base.
    if (item.role === "added" || (was.get(item.id)?.role === "added" && item.role !== "target"))
      return { ...item, role: "added" };
    const isTarget = item.role === "target" || was.get(item.id)?.role === "target" || (isRed(item) && isAsked(item));
    return { ...item, role: isTarget ? "target" : isRed(item) ? "known" : undefined };
  };
  const standing = [...cases, ...before.cases.filter(({ check }) => !read.has(check))].map(cast);
  const flaky = [...new Set([...before.flaky, ...report.flaky])];
  const findings = findingsOf(report.tree, [], { standing, open: openCases(terms, standing), broke: [], flaky });
  return { type: "merged", step: name, commit: report.commit, ...findings, checks: report.checks };
}

/** A step gives the parent its reason. One that waits for a person comes first, since a word may free the rest. */
function heldBack(steps: readonly StepState[]): Outcome {
  const held = steps.flatMap(({ name, stage, report }) => (stage === "held" && report ? [{ name, ...report }] : []));
  const [first] = ["waiting", "error", "stopped"].flatMap((status) =>
    held.filter(({ outcome }) => outcome.status === status),
  );
  if (!first) throw new Error("A step can neither start nor is held back.");
  return { ...first.outcome, notProved: undefined, step: first.name };
}
