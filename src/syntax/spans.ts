// Stretches of a text, and how they nest. Nothing here recurses, so no depth overflows the stack.
export type Span = { start: number; end: number };

/** How many of `items`, which are in order, start before `at`. */
export function countBefore(items: readonly { start: number }[], at: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.start ?? at) < at) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Nest<T extends Span> {
  readonly all: T[];
  private readonly parents = new Map<T, T | undefined>();

  constructor(spans: T[]) {
    this.all = spans.toSorted((a, b) => a.start - b.start || b.end - a.end);
    for (const [at, span] of this.all.entries()) this.parents.set(span, this.climb(this.all[at - 1], span.start));
  }

  /** The innermost span that holds `at`. */
  around(at: number): T | undefined {
    return this.climb(this.all[countBefore(this.all, at + 1) - 1], at);
  }

  parentOf(span: T): T | undefined {
    return this.parents.get(span);
  }

  private climb(from: T | undefined, at: number): T | undefined {
    let span = from;
    while (span && span.end <= at) span = this.parents.get(span);
    return span;
  }
}

/** For each opening bracket that is closed, the place after its closing one. */
export function bracketsIn(code: string): Map<number, number> {
  const ends = new Map<number, number>();
  const open: number[] = [];
  for (let at = 0; at < code.length; at++) {
    const char = code[at];
    if (char === "(" || char === "[" || char === "{") open.push(at);
    else if (char === ")" || char === "]" || char === "}") ends.set(open.pop() ?? -1, at + 1);
  }
  return ends;
}
