import type { Ms } from "../core/reading.ts";

const TICK = 200;
/** A longer gap between two ticks means that the machine slept, or that andon was suspended. */
const LONGEST_GAP = 3_000;

export type Clock = { read(): Ms; stop(): void };

/** andon's own clock: it ignores the wall clock's jumps, and does not count sleep. */
export function startClock(from: Ms, onTick?: (now: Ms) => void): Clock {
  let [elapsed, last] = [from, performance.now()];
  const read = (): Ms => {
    const now = performance.now();
    elapsed += Math.min(now - last, LONGEST_GAP);
    last = now;
    return Math.round(elapsed);
  };
  const timer = setInterval(() => {
    const now = read();
    onTick?.(now);
  }, TICK);
  return { read, stop: () => clearInterval(timer) };
}
