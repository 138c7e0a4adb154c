// The built-in gates for a shell line.
import type { Definition } from "../rules.ts";
import { contract } from "./contract.ts";
import { destroyData } from "./destroy-data.ts";
import { discardWork } from "./discard-work.ts";
import { forcePush } from "./force-push.ts";
import type { CommandGate } from "./gate.ts";
import { pipeToShell } from "./pipe-to-shell.ts";
import { publish } from "./publish.ts";
import { selfApproval } from "./self-approval.ts";
import { skipHooks } from "./skip-hooks.ts";
import { unparsed } from "./unparsed.ts";
import { wipe } from "./wipe.ts";

export type { CommandGate };

export const commandGates: (Definition | CommandGate)[] = [
  discardWork,
  forcePush,
  skipHooks,
  wipe,
  pipeToShell,
  destroyData,
  publish,
  selfApproval,
  unparsed,
];

/** With `contract`, which lists name among the tripwires. */
export const lineGates = [...commandGates, contract];
