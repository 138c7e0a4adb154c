// Checks and context files in their place in the repository.
import fs from "node:fs";
import path from "node:path";
import type { Check } from "../checks/check.ts";
import { formats } from "../checks/formats/index.ts";
import { kindOf } from "../checks/specs/index.ts";
import { CONFIG } from "../workspace/project.ts";
import type { Contract } from "./contract.ts";
import { type Place, withHeldOut } from "./held-out.ts";
import { type Blame, readText } from "./source.ts";

/** The way to a value in the file that `blame` speaks of. */
export type Keys = Parameters<Blame>[0];

export function staysInside({ root, dir }: Place, file: string, keys: Keys, blame: Blame): void {
  if (path.relative(root, path.join(dir, file)).split(path.sep)[0] !== "..") return;
  throw blame(keys, "leaves the repository", `Count it from the folder that holds ${CONFIG}.`);
}

function mustBeThere(place: Place, file: string, keys: Keys, blame: Blame): void {
  staysInside(place, file, keys, blame);
  if (fs.existsSync(path.join(place.dir, file))) return;
  throw blame(keys, `names ${file}, which is not there`, `Paths count from the folder that holds ${CONFIG}.`);
}

/** Of a link, only the link would be pinned, and not what it points at. */
function mustBePinnable(place: Place, file: string, keys: Keys, blame: Blame): void {
  mustBeThere(place, file, keys, blame);
  if (fs.realpathSync(path.join(place.dir, file)) === path.join(fs.realpathSync(place.dir), file)) return;
  throw blame(keys, `names ${file}, which goes through a link`, "Name the file itself.");
}

function aboutOf(check: Check): string | undefined {
  const service = check.serve && `\`${check.serve.run}\` runs beside it on $PORT, which $ANDON_URL names`;
  return [kindOf(check)?.about(check), service].filter(Boolean).join("\n  ") || undefined;
}

export function placeCheck(check: Check, keys: Keys, place: Place, blame: Blame): Check {
  const { dir = ".", pin, report } = check;
  const kind = kindOf(check);
  staysInside(place, dir, [...keys, "dir"], blame);
  for (const key of ["from", "coverage", "generates"] as const) {
    for (const glob of check[key] ?? []) staysInside(place, path.join(dir, glob), [...keys, key], blame);
  }
  for (const [key, file] of Object.entries(kind?.files?.(check) ?? {}))
    if (file !== undefined) mustBePinnable(place, file, [...keys, key], blame);
  // A linter's findings in a test file can only be fixed there.
  const isLinter = formats.some(({ name, lint }) => lint && name === report);
  const pinned = { ...check, about: aboutOf(check), pin: pin ?? kind?.pin ?? (isLinter ? "config" : "all") };
  place.written?.push({ check: pinned, keys, blame });
  return withHeldOut(pinned, place, (cause, hint) => blame([...keys, "hidden"], cause, hint));
}

export const readContext = (files: string[] | undefined, keys: Keys, place: Place, blame: Blame): Contract["context"] =>
  (files ?? []).map((file, index) => {
    mustBeThere(place, file, [...keys, index], blame);
    return { file, text: readText(path.join(place.dir, file), file) };
  });

/** Prose decides nothing, and a second reader has no red to turn green. Where prose is all that a task says, it is the goal. */
export function aimOf(
  goal: string | undefined,
  checks: [name: string, keys: { prose?: string; of?: string }][],
): { goal?: string; own: string[] } {
  const own = checks.filter(([, { prose, of }]) => prose === undefined && of === undefined).map(([name]) => name);
  const stated = checks.flatMap(([, { prose }]) => prose ?? []).join("\n\n");
  return { goal: goal ?? (stated || undefined), own };
}
