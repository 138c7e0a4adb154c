// What gates did, and what people said of it. These records belong to no one run, and name no person.
import type { Place } from "../core/change.ts";
import type { Firing } from "../core/firing.ts";
import type { Ledger } from "./ledger.ts";

export type GateFact =
  /** `override` is the id of the record that let it pass. */
  | ({ type: "fired"; place: Place; run?: string; command?: string; override?: number } & Pick<
      Firing,
      "tier" | "evidence"
    >)
  | { type: "overridden"; reason: string }
  | { type: "marked"; firing: number; verdict: "right" | "wrong" };

export type GateEvent = GateFact & { id: number; at: number; gate: string };

export function appendGateEvent(ledger: Ledger, gate: string, { type, ...data }: GateFact): number {
  const sql = "INSERT INTO gate_events (at, gate, type, data) VALUES (?, ?, ?, ?) RETURNING id";
  return ledger.all<{ id: number }>(sql, Date.now(), gate, type, JSON.stringify(data))[0]?.id ?? 0;
}

export const gateEvents = (ledger: Ledger): GateEvent[] =>
  ledger
    .all<Pick<GateEvent, "id" | "at" | "gate" | "type"> & { data: string }>("SELECT * FROM gate_events ORDER BY id")
    .map(({ data, ...stamp }) => ({ ...stamp, ...JSON.parse(data) }));

const UNSPENT = `SELECT id, data ->> 'reason' AS reason FROM gate_events WHERE gate = ?1 AND type = 'overridden' AND id > (
  SELECT coalesce(max(data ->> 'override'), 0) FROM gate_events WHERE gate = ?1 AND type = 'fired') ORDER BY id DESC LIMIT 1`;

export type Occasion = { place: Place; run?: string; command?: string };

/** Records firings, whose texts must be masked already. One that an override lets pass comes back with its reason. */
export function recordFirings(ledger: Ledger, firings: readonly Firing[], occasion: Occasion): Firing[] {
  let recorded: Firing[] = [];
  if (firings.length === 0) return recorded;
  ledger.write(() => {
    const waiting = firings.map(({ gate, tier }) =>
      tier === "block" ? ledger.all<{ id: number; reason: string }>(UNSPENT, gate)[0] : undefined,
    );
    // An override is not spent on a call that another gate refuses anyway.
    const isSpent = firings.every(({ tier }, at) => tier === "warn" || waiting[at]) || occasion.place === "round";
    recorded = firings.map((firing, at) => {
      const { gate, tier, evidence } = firing;
      const override = isSpent ? waiting[at] : undefined;
      appendGateEvent(ledger, gate, { type: "fired", ...occasion, tier, evidence, override: override?.id });
      return override ? { ...firing, overridden: override.reason } : firing;
    });
  });
  return recorded;
}
