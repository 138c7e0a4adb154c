// A few bytes of shell can stand for endless work, so reading a line has a budget.
export const LIMITS = {
  /** Characters in the line. */
  length: 1_000_000,
  /** Shells, wrappers, substitutions and blocks within each other. */
  depth: 64,
  /** Programs that it runs. Every gate looks at each. */
  calls: 2_000,
  /** The parser's time grows with the square of the open heredocs. */
  heredocs: 5_000,
  /** Words and commands, once loops, functions and braces are written out. */
  steps: 100_000,
};

/** Long text costs a step for this many characters. */
const STEP = 200;

/** For lists that multiply, before they are built. */
export function expectFew(count: number): void {
  if (count > LIMITS.steps) throw new Error(`it unfolds to more than ${LIMITS.steps} words`);
}

export class Budget {
  private steps = 0;
  private depth = 0;

  spend(characters = 0): void {
    this.steps += 1 + characters / STEP;
    expectFew(this.steps);
  }

  deeper<T>(task: () => T): T {
    if (++this.depth > LIMITS.depth) throw new Error(`it is nested more than ${LIMITS.depth} deep`);
    const result = task();
    this.depth--;
    return result;
  }
}
