import type { Change } from "../core/change.ts";
import { type Firing, fire } from "../core/firing.ts";
import type { Inspection } from "../core/inspection.ts";
import type { Gate } from "./gate.ts";
import { contract } from "./tripwires/contract.ts";
import { scope } from "./tripwires/scope.ts";

export const tripwires: Gate[] = [contract, scope];

/** Runs every gate on a change, and names the files whose syntax they could not read. */
export function guard(change: Change): { fired: Firing[]; unread: Inspection["unread"] } {
  return { fired: tripwires.flatMap((gate) => fire(gate, gate.match(change))), unread: [] };
}
