import type { Keys } from "../check.ts";
import { belief } from "./belief/kind.ts";
import { closure } from "./closure/kind.ts";
import { generated } from "./generated/kind.ts";
import { judge } from "./judge/kind.ts";
import type { Kind } from "./kind.ts";
import { lean } from "./lean/kind.ts";
import { postconditions } from "./postconditions/kind.ts";
import { prose } from "./prose/kind.ts";

export const kinds: Kind[] = [belief, generated, closure, lean, postconditions, judge, prose];

/** Undefined for a plain command. */
export const kindOf = (check: Keys): Kind | undefined =>
  kinds.find(({ marks }) => marks.some((key) => check[key] !== undefined));

export const commandsOf = (check: Keys): { run: string; dir: string }[] =>
  [check.run, check.only, ...(kindOf(check)?.commands?.(check) ?? [])].flatMap((run) =>
    run === undefined ? [] : [{ run, dir: check.dir ?? "." }],
  );

export const specFilesOf = (check: Keys): string[] =>
  Object.values(kindOf(check)?.files?.(check) ?? {}).flatMap((file) => file ?? []);
