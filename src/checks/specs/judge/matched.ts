// The files that a judge's globs name.
import { posix as path } from "node:path";
import picomatch from "picomatch";

/** A folder stands for all that is in it. */
function matcher(glob: string): (file: string) => boolean {
  const name = path.normalize(glob).replace(/\/$/, "");
  const isMatch = picomatch([name, path.join(name, "**")], { dot: true, flags: "s" });
  return (file) => (name.startsWith("..") || !file.startsWith("../")) && (file === name || isMatch(file));
}

/** A glob that starts with `!` takes files away. `idle` are the others that match nothing. */
export function matched(globs: readonly string[], all: readonly string[]): { files: string[]; idle: string[] } {
  const barred = globs.filter((glob) => glob.startsWith("!")).map((glob) => matcher(glob.slice(1)));
  const allowed = all.filter((file) => !barred.some((isBarred) => isBarred(file)));
  const found = globs
    .filter((glob) => !glob.startsWith("!"))
    .map((glob) => ({ glob, files: allowed.filter(matcher(glob)) }));
  return {
    files: [...new Set(found.flatMap(({ files }) => files))].sort(),
    idle: found.filter(({ files }) => files.length === 0).map(({ glob }) => glob),
  };
}
