// Checks take turns, since they share a checkout, ports and databases. Neighbours with `parallel` run side by side.
import fs from "node:fs";
import path from "node:path";
import { overlap } from "../core/steps/graph.ts";
import { partOf } from "../workspace/descendants.ts";
import type { Bench } from "./bench.ts";
import type { Check } from "./check.ts";
import { coverageGlobs } from "./coverage/index.ts";

/** One would write over the other's file before it is read, and lines that ran would count as untested. */
function mayShareCoverage(one: Check, other: Check): boolean {
  const placesOf = (check: Check): string[] => coverageGlobs(check).map((glob) => path.join(check.dir ?? ".", glob));
  const [mine, theirs] = [placesOf(one), placesOf(other)];
  return mine.length > 0 && theirs.length > 0 && overlap(mine, theirs);
}

/** The checks in their order, as groups that each start when the one before has ended. */
export function inTurns(checks: Check[]): Check[][] {
  const turns: Check[][] = [];
  for (const check of checks) {
    const last = turns.at(-1);
    if (check.parallel && last?.every((other) => other.parallel && !mayShareCoverage(check, other))) last.push(check);
    else turns.push([check]);
  }
  return turns;
}

/** The results in the checks' order. The first error ends the others, and is thrown once they are all gone. */
export async function abreast<T>(
  checks: Check[],
  bench: Bench,
  measure: (check: Check, bench: Bench) => Promise<T>,
): Promise<T[]> {
  if (checks.length === 1) return Promise.all(checks.map((check) => measure(check, bench)));
  const failed = new AbortController();
  const signal = bench.signal ? AbortSignal.any([bench.signal, failed.signal]) : failed.signal;
  const shared = bench.scratch();
  const scratch = (): string => fs.mkdtempSync(`${shared}/`);
  // A mark is matched by its start, so that of the check 1 must not begin that of the check 10.
  const all = checks.map((check, at) =>
    measure(check, { ...bench, signal, scratch, mark: partOf(bench.mark, `${at}_CHECK`) }),
  );
  try {
    return await Promise.all(all);
  } catch (error) {
    failed.abort(error);
    await Promise.allSettled(all);
    throw error;
  }
}
