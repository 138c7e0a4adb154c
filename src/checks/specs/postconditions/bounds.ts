// Evaluation is bounded: the agent writes the output, and a hang or a crash would be no verdict.
import v8 from "node:v8";
import vm from "node:vm";

export const BOUNDS = { ms: 3_000, overruns: 3, heap: 256 * 2 ** 20, nesting: 200 };

/** One timer serves the jobs that start within this long, since starting it costs more than most of them. */
const BATCH_MS = 100;

const caller = new vm.Script("work()");
const context = vm.createContext({});
const heap = { atStart: 0, seenAt: 0 };
const heapNow = (): number => v8.getHeapStatistics().used_heap_size;

/** Each job's result, or why it has none. */
export function eachInTime<T>(jobs: (() => T)[]): (T | string)[] {
  const results: (T | string)[] = [];
  context.work = () => {
    const until = performance.now() + BATCH_MS;
    heap.atStart = heapNow();
    for (const job of jobs.slice(results.length)) {
      results.push(job());
      if (performance.now() > until) return;
    }
  };
  for (let overruns = 0; results.length < jobs.length && overruns < BOUNDS.overruns; ) {
    try {
      // Node ends a script at its timeout, in whatever function or regular expression it is.
      caller.runInContext(context, { timeout: BOUNDS.ms + BATCH_MS });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      results.push(`Its evaluation took longer than the limit of ${BOUNDS.ms / 1000}s.`);
      overruns++;
    }
  }
  context.work = undefined;
  return jobs.map((_, at) => results[at] ?? `It was not evaluated: ${BOUNDS.overruns} before it ran out of time.`);
}

export class TooLarge extends Error {}

/** Passes on each item that a predicate builds, until they take too much memory. */
export function metered<T>(item: T): T {
  const now = performance.now();
  if (now - heap.seenAt < 5) return item;
  if (heapNow() - heap.atStart > BOUNDS.heap) {
    throw new TooLarge(`it builds more than the limit of ${BOUNDS.heap / 2 ** 20} MB`);
  }
  heap.seenAt = now;
  return item;
}
