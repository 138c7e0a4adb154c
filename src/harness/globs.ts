import { posix as path } from "node:path";
import picomatch from "picomatch";

export type Matcher = (file: string) => boolean;

function matcher(globs: string[]): Matcher {
  if (globs.length === 0) return () => false;
  // A file's name may hold a line break.
  const pattern = new RegExp(globs.map((glob) => picomatch.makeRe(glob, { dot: true }).source).join("|"), "s");
  return (file) => pattern.test(file);
}

/** For a language's globs. */
export const byName = (globs: string[]): Matcher =>
  matcher(globs.map((glob) => (glob.startsWith("/") ? glob.slice(1) : `**/${glob}`)));

/** For a person's globs, which count from `project`. A folder stands for all that is in it. */
export function byGlob(project: string, globs: string[]): Matcher {
  const names = globs.map((glob) => path.join(project, glob).replace(/\/$/, ""));
  const escaped = project.replace(/[^\w/.-]/g, "\\$&");
  const isMatch = matcher(globs.flatMap((glob) => [path.join(escaped, glob), path.join(escaped, glob, "**")]));
  return (file) => isMatch(file) || names.some((name) => file === name || file.startsWith(`${name}/`));
}

/** The folders that hold a file, from the top down. */
export const foldersOf = (file: string): string[] =>
  Array.from(file.matchAll(/\//g), ({ index }) => file.slice(0, index));
