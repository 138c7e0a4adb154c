import os from "node:os";
import path from "node:path";
import type { Check } from "../checks/check.ts";
import { andonHome } from "../workspace/home.ts";
import { isInside, realPath } from "../workspace/locate.ts";
import type { Contract } from "./contract.ts";
import type { Place } from "./held-out.ts";
import type { Blame } from "./source.ts";

/** The contract's `sandbox`, with absolute paths. One that the walls would overrule is refused. */
export function sandboxIn(
  given: "on" | "off" | { write?: string[] } | undefined,
  checks: readonly Check[],
  { root, dir }: Place,
  blame: Blame,
): Contract["sandbox"] {
  if (typeof given !== "object") return given === "off" ? given : undefined;
  const write = (given.write ?? []).map((typed, index) => {
    const refusal = (cause: string, hint: string): Error => blame(["sandbox", "write", index], cause, hint);
    if (/[$*]/.test(typed)) throw refusal("holds a variable or a glob", "Name a folder, as in ~/.stack.");
    const place = realPath(path.resolve(dir, typed.replace(/^~(?=\/|$)/, os.homedir)));
    if (isInside(root, place)) {
      throw refusal("lies in your repository, which stays read-only", "Commands may write all of their own checkout.");
    }
    if (
      [realPath(andonHome()), ...checks.flatMap(({ hidden }) => hidden ?? [])].some((closed) => isInside(closed, place))
    ) {
      throw refusal(
        "lies in a folder that the sandbox hides",
        "Name one outside ANDON_HOME and every `hidden` folder.",
      );
    }
    return place;
  });
  return { write };
}
