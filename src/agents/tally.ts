import { METERS, sumUsage, type Usage } from "../core/usage.ts";
import { isAmount } from "./json.ts";

/** A round's spend. Agents report one response many times and in several places, so only its highest count stands. */
export class Tally {
  readonly #parts = new Map<string, Usage>();
  readonly #onRise: ((total: Usage) => void) | undefined;
  #total: Usage = {};

  constructor(onRise?: (total: Usage) => void) {
    this.#onRise = onRise;
  }

  get total(): Usage {
    return this.#total;
  }

  count(id: string, usage: Usage): void {
    const before = this.#parts.get(id) ?? {};
    const after = higher(before, usage);
    if (after === before) return;
    this.#parts.set(id, after);
    this.atLeast(sumUsage(this.#parts.values()));
  }

  /** Takes in the agent's own total, which may hold requests that it never showed singly. */
  atLeast(usage: Usage): void {
    const total = higher(this.#total, sumUsage([higher({}, usage)]));
    if (total === this.#total) return;
    this.#total = total;
    this.#onRise?.(total);
  }
}

/** `known` itself unless `seen` exceeds it. A zero is left out: it is what agents report when they do not know. */
function higher(known: Usage, seen: Usage): Usage {
  let result = known;
  for (const meter of METERS) {
    const amount = seen[meter];
    if (isAmount(amount) && amount > (known[meter] ?? 0)) result = { ...result, [meter]: amount };
  }
  return result;
}
