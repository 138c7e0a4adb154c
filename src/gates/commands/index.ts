// The built-in gates for a shell line.
import type { Evidence, Rule } from "../../core/firing.ts";
import type { Definition } from "../rules.ts";
import type { Scene } from "../scene.ts";

/** For what no matcher can say. */
export type CommandGate = Rule & { red: string[]; green: string[]; match(scene: Scene): Evidence[] };

export const commandGates: (Definition | CommandGate)[] = [];
