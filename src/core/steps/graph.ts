// Which steps may start: those whose needs are merged, and whose scope no busy step overlaps.
import type { StepTerms } from "../terms.ts";
import { isBusy, type StepState } from "./step.ts";

/** What every path under a glob starts with. A plain path stands for itself, or for a folder. */
function stemOf(glob: string): string {
  // These can lead anywhere, whatever stands before them.
  if (/\||(?:^|\/)\.\.(?:\/|$)/.test(glob)) return "";
  const path = glob.replace(/\/+/g, "/").replace(/^(?:\.?\/)+/, "");
  const magic = path.search(/[*?[{(!@+\\]|(?:^|\/)\.(?:\/|$)/);
  return (magic < 0 ? path.replace(/\/?$/, "/") : path.slice(0, magic)).replace(/^\/$/, "").toLowerCase();
}

/** It errs towards overlap, which only costs time. No scope overlaps everything. */
export function overlap(one: readonly string[], other: readonly string[]): boolean {
  const [mine, theirs] = [one.map(stemOf), other.map(stemOf)];
  if (mine.length === 0 || theirs.length === 0) return true;
  return mine.some((a) => theirs.some((b) => a.startsWith(b) || b.startsWith(a)));
}

export function nextStep(terms: readonly StepTerms[], steps: readonly StepState[], jobs: number): string | undefined {
  const busy = terms.filter((_, at) => isBusy(steps[at]));
  if (busy.length >= jobs) return undefined;
  const merged = new Set(steps.filter(({ stage }) => stage === "merged").map(({ name }) => name));
  return terms.find(
    ({ needs, scope }, at) =>
      steps[at]?.stage === "ready" &&
      needs.every((name) => merged.has(name)) &&
      !busy.some((other) => overlap(scope, other.scope)),
  )?.name;
}

type Node = { name: string; needs: readonly string[] };

/** All that a step needs, also through others, the nearest first. */
export function ancestorsOf(steps: readonly Node[], name: string): string[] {
  const needs = new Map(steps.map((step) => [step.name, step.needs]));
  const found = new Set(needs.get(name));
  for (const one of found) for (const next of needs.get(one) ?? []) found.add(next);
  return [...found];
}

/** Steps that wait for each other, with the first again at the end. */
export function cycleIn(steps: readonly Node[]): string[] | undefined {
  const needs = new Map(steps.map((step) => [step.name, step.needs]));
  const clear = new Set<string>();
  const trail: string[] = [];
  function visit(name: string): string[] | undefined {
    if (clear.has(name)) return undefined;
    if (trail.includes(name)) return [...trail.slice(trail.indexOf(name)), name];
    trail.push(name);
    for (const next of needs.get(name) ?? []) {
      const cycle = visit(next);
      if (cycle) return cycle;
    }
    trail.pop();
    clear.add(name);
    return undefined;
  }
  return steps.reduce<string[] | undefined>((cycle, { name }) => cycle ?? visit(name), undefined);
}
