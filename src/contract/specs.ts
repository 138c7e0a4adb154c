// What only a specification's own code can find wrong with it. That code is loaded for the contracts that use it.
import path from "node:path";
import type { Check } from "../checks/check.ts";
import { kindOf } from "../checks/specs/index.ts";
import type { Keys } from "./checks.ts";
import type { Contract } from "./contract.ts";
import { type ConfigText, loadContract, type Request } from "./load.ts";
import type { Blame } from "./source.ts";

/** A check, and where it was written. */
export type Written = { check: Check; keys: Keys; blame: Blame };

export async function vetSpecs(written: readonly Written[], dir: string): Promise<void> {
  for (const { check, keys, blame } of written) {
    const spec = await kindOf(check)?.load();
    await spec?.vet?.(check, { dir, fault: (within, cause, hint) => blame([...keys, ...within], cause, hint) });
  }
}

/** The contract, whole and vetted. */
export async function openContract(
  root: string,
  cwd: string,
  request?: Request,
  given?: ConfigText,
): Promise<Contract> {
  const written: Written[] = [];
  const contract = loadContract(root, cwd, request, given, written);
  await vetSpecs(written, path.join(root, contract.project));
  return contract;
}
