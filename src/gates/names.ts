// What a gate may be called.
import { commandGates } from "./commands/index.ts";

/** `own-harness` is ruled by the law, and has no matcher. */
export async function builtInNames(): Promise<string[]> {
  const { changeGates, tripwires } = await import("./index.ts");
  return [...[...commandGates, ...tripwires, ...changeGates].map(({ name }) => name), "own-harness"];
}

/** A name goes into shell lines as it is. */
export const isGateName = (name: string): boolean => /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]{0,99}$/u.test(name);

export const NAME_HINT = "A gate's name holds letters, digits, - _ and ., as in no-prod-migrate.";
