// The files that a check generates, in a checkout and in its tree.
import fs from "node:fs";
import path from "node:path";
import picomatch from "picomatch";
import { globSync } from "tinyglobby";
import { type Content, putPlain, readPlain, statPlain } from "../../../workspace/plain-files.ts";
import type { Bench } from "../../bench.ts";
import type { Check } from "../../check.ts";

/** One entry of `generates`. Its paths count from the top of the repository. */
export type View = { typed: string; among(files: string[]): string[]; onDisk(): string[] };

export function viewsOf({ generates = [], dir = "." }: Check, { root, project }: Bench): View[] {
  return generates.map((typed) => {
    const { base, glob } = picomatch.scan(typed);
    const named = (file: string): string => path.relative(root, path.join(project, dir, file));
    const [literal, folder] = [named(typed), named(base)];
    const globs = glob ? [glob, `${glob}/**`] : ["**"];
    const isMatch = picomatch(globs, { dot: true });
    const prefix = folder && `${folder}/`;
    const among = (files: string[]): string[] =>
      files
        .filter((file) => file === literal || (file.startsWith(prefix) && isMatch(file.slice(prefix.length))))
        .filter((file) => !/(?:^|\/)(?:\.git|node_modules)\//i.test(file));
    const onDisk = (): string[] => {
      const ignore = ["**/node_modules/**", "**/.git/**"];
      const found = globSync(globs, { cwd: path.join(root, folder), dot: true, followSymbolicLinks: false, ignore });
      return among([literal, ...found.map((file) => prefix + file)]).filter((file) => statPlain(root, file));
    };
    return { typed, among, onDisk };
  });
}

export const allOf = (views: View[], files: (view: View) => string[]): string[] =>
  [...new Set(views.flatMap(files))].sort();

export const contentsOf = (root: string, files: string[]): Map<string, Content> =>
  new Map(files.flatMap((file) => [readPlain(root, file)].flatMap((content) => (content ? [[file, content]] : []))));

/** Returns what puts the views back as they are now. */
export function remember(root: string, views: View[]): () => void {
  const present = (): string[] => allOf(views, (view) => view.onDisk());
  const found = contentsOf(root, present());
  return () => {
    const made = present().filter((file) => !found.has(file));
    for (const file of made) putPlain(root, file, undefined);
    for (const [file, content] of found) putPlain(root, file, content);
    for (const file of made) prune(root, path.dirname(file));
  };
}

/** A tree holds no empty folder. */
function prune(root: string, folder: string): void {
  const place = path.join(root, folder);
  if (folder === "." || !fs.existsSync(place) || fs.readdirSync(place).length > 0) return;
  fs.rmdirSync(place);
  prune(root, path.dirname(folder));
}
