import { posix } from "node:path";
import { chain, inFolder } from "./shell.ts";
import type { Draft, DraftCheck } from "./toolchain.ts";

/** A draft whose paths count from `dir`. `label` tells its checks from others of the same name. */
export type Part = { draft: Draft; dir: string; label: string };

export const slug = (text: string): string =>
  text
    .replace(/[^A-Za-z0-9]+/g, "-")
    .replace(/^-|-$/g, "")
    .toLowerCase();

/** Adds a check under `name`, numbered if that is taken. */
export function addCheck(checks: Record<string, DraftCheck>, name: string, check: DraftCheck): void {
  let free = name;
  for (let count = 2; free in checks; count++) free = `${name}-${count}`;
  checks[free] = check;
}

export function merge(parts: Part[]): Draft {
  const checks: Record<string, DraftCheck> = {};
  for (const { draft, dir, label } of parts) {
    for (const [name, check] of Object.entries(draft.checks)) {
      const shared = parts.filter((part) => name in part.draft.checks).length > 1;
      const moved = dir === "." ? check : { ...check, dir: posix.join(dir, check.dir ?? ".") };
      addCheck(checks, shared && slug(label) ? `${name}-${slug(label)}` : name, moved);
    }
  }
  const all = (key: "setup" | "build"): string | undefined =>
    chain(parts.map(({ draft, dir }) => draft[key] && inFolder(dir, draft[key])));
  const [setup, build] = [all("setup"), all("build")];
  const found = [...new Set(parts.flatMap(({ draft }) => draft.found))];
  return { found, ...(setup && { setup }), ...(build && { build }), checks: inOrder(checks) };
}

/** A part for a folder that is one of several in a toolchain's project. */
export const folderPart = (draft: Draft, dir: string): Part => ({ draft, dir, label: posix.basename(dir) });

function inOrder(checks: Record<string, DraftCheck>): Record<string, DraftCheck> {
  const rank = (name: string): number => ["tests", "types", "lint"].findIndex((kind) => name.startsWith(kind));
  return Object.fromEntries(Object.entries(checks).sort(([a], [b]) => rank(a) - rank(b)));
}
