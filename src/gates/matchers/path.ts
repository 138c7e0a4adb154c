import picomatch from "picomatch";
import type { ChangedFile } from "../../core/change.ts";
import type { Evidence } from "../../core/firing.ts";
import type { Scene } from "../scene.ts";

/** A folder stands for all that is in it. */
function matcherFor(globs: string[], { within }: Scene): (file: string) => boolean {
  const isMatch = picomatch(
    globs.flatMap((glob) => [glob, `${glob.replace(/\/$/, "")}/**`]),
    { dot: true },
  );
  return (file) => isMatch(within(file));
}

export const matchPath = (globs: string[], scene: Scene): Evidence[] =>
  scene.written.length === 0
    ? []
    : [...new Set(scene.written)]
        .filter(matcherFor(globs, scene))
        .map((file) => ({ file, text: "It is written or deleted." }));

/** The changed files that a gate's `files` ties it to. The contract is left out, since a gate's own examples are in it. */
export function filesFor(globs: string[] | undefined, scene: Scene): ChangedFile[] {
  if (scene.files.length === 0) return [];
  const isTied = globs ? matcherFor(globs, scene) : () => true;
  return scene.files.filter(({ path, role }) => role !== "contract" && isTied(path));
}
