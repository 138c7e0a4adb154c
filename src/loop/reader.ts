// Performs `read`: runs the checks on a tree, in a checkout in which no agent has been.
import { type Measured, measure, prepareWith } from "../checks/measure.ts";
import { ownName } from "../core/case.ts";
import type { Reading, ReadRequest } from "../core/reading.ts";
import { unmask } from "../core/secrets.ts";
import type { Checkout } from "../workspace/checkout.ts";
import { startClock } from "../workspace/clock.ts";
import { carrier } from "../workspace/commits.ts";
import { lock } from "../workspace/lock.ts";
import { andonPath } from "../workspace/repository.ts";
import { benchOf, leaseCheckout, type Site } from "./site.ts";

export type Watch = {
  signal?: AbortSignal;
  /** What is going on, in a few words. */
  doing?(text: string): void;
  log?(name: string, text: string): void;
};

export class Reader {
  private readonly site: Site;
  private readonly parent: string | undefined;
  private checkout: Checkout | undefined;

  /** Checks that ask git find the tree as one clean commit on `parent`. */
  constructor(site: Site, parent: string | undefined) {
    this.site = site;
    this.parent = parent;
  }

  async read(request: ReadRequest, watch: Watch = {}): Promise<Reading> {
    const { repo, contract } = this.site;
    this.checkout ??= await leaseCheckout(this.site, "reading");
    const onWait = (): void => watch.doing?.("waiting for another reading in this repository");
    const unlock = contract.parallel
      ? undefined
      : await lock(andonPath(repo, "locks", "reading"), watch.signal, onWait);
    return this.readIn(this.checkout, request, watch).finally(unlock);
  }

  close(): void {
    this.checkout?.slot.release();
  }

  private async readIn(checkout: Checkout, { within, ...request }: ReadRequest, watch: Watch): Promise<Reading> {
    const { repo, contract, secrets } = this.site;
    const { tree, checks, only } = request;
    const bench = benchOf(this.site, checkout, tree, watch.signal);
    const parts: Measured[] = [];
    const step = async (name: string, perform: () => Promise<Measured>): Promise<Measured | undefined> => {
      watch.doing?.(name);
      const part = await perform();
      watch.log?.(name, part.log);
      parts.push(part);
      return part.cases.length > 0 ? part : undefined;
    };

    const { setup, build } = contract;
    const head = await carrier(repo, { tree, parent: this.parent, message: "A snapshot that andon reads" });
    const setUp = async () => (setup ? step("setup", () => prepareWith("setup", setup, bench)) : undefined);
    let failure = await checkout.prepare(tree, head, setUp);
    const clock = startClock(0);
    try {
      const bounded = { ...bench, within };
      if (build && !failure) failure = await step("build", () => prepareWith("build", build, bounded));
      for (const check of failure ? [] : contract.checks.filter(({ name }) => checks.includes(name))) {
        const ids = only?.filter((id) => id.startsWith(`${check.name} > `));
        const names = ids?.map((id) => unmask(ownName(id), secrets));
        await step(`check ${check.name}`, () => measure(check, bounded, names));
      }
    } finally {
      clock.stop();
    }
    return {
      ...request,
      cases: parts.flatMap(({ cases }) => cases),
      took: clock.read(),
      broken: parts.find(({ broken }) => broken)?.broken,
      timedOut: parts.some(({ timedOut }) => timedOut) || undefined,
    };
  }
}
