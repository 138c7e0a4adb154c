// One run at a time works within a boundary. A lease is no history, so this table alone is changed in place.
import { overlap } from "../core/steps/graph.ts";
import type { Ledger } from "./ledger.ts";

/** Grants `scope` to `run`, or names the run that is in the way. A dead holder's lease is taken over. */
export function takeLease(
  ledger: Ledger,
  run: string,
  scope: string[],
  isAlive: (run: string) => boolean,
): string | undefined {
  let holder: string | undefined;
  ledger.write(() => {
    for (const held of ledger.all<{ run: string; scope: string }>("SELECT run, scope FROM leases")) {
      if (held.run === run || !isAlive(held.run)) dropLease(ledger, held.run);
      else if (overlap(scope, JSON.parse(held.scope))) holder = held.run;
    }
    if (holder === undefined) ledger.all("INSERT INTO leases VALUES (?, ?)", run, JSON.stringify(scope));
  });
  return holder;
}

export function dropLease(ledger: Ledger, run: string): void {
  ledger.all("DELETE FROM leases WHERE run = ?", run);
}
