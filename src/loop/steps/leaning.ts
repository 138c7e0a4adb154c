// What approved tests need of what earlier steps wrote. It goes by names, since it must hold for every language.
import path from "node:path";
import type { Delta } from "../delta.ts";

const namesIn = (text = ""): string[] => text.replace(/(["']).*?\1/g, "").match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [];

function linesGained({ texts: { before = "", after = "" } }: Delta): string[] {
  const old = new Set(before.split("\n"));
  return after.split("\n").filter((line) => !old.has(line));
}

/** What a line at the top level imports or declares. */
const BINDS =
  /^(?:(?:from \S+ )?import |use )(.*)|^(?:(?:export|pub|async) )*(?:const|let|var|function|class|def|func|fn) ([^=(:]*)/;
const NO_NAMES = new Set(["as", "from", "type"]);

/** The files whose `later` lines use a name that the `earlier` change brought in. */
export function leaningOn(earlier: Delta[], later: Delta[]): string[] {
  const bound = new Map(
    earlier.map((delta) => {
      const old = new Set([...NO_NAMES, ...namesIn(delta.texts.before)]);
      const names = linesGained(delta).flatMap((line) => namesIn(BINDS.exec(line)?.slice(1).join(" ")));
      return [delta.path, new Set(names.filter((name) => !old.has(name)))];
    }),
  );
  return later
    .filter((delta) =>
      linesGained(delta)
        .flatMap(namesIn)
        .some((name) => bound.get(delta.path)?.has(name)),
    )
    .map((delta) => delta.path);
}

/** The test files that the approved ones name, also through each other. An earlier step may have written them. */
export function helpersOf(approved: string[], deltas: Delta[]): string[] {
  const tests = deltas.filter(({ harness }) => harness === "test");
  const used = new Set(tests.filter((delta) => approved.includes(delta.path)));
  for (const { texts } of used) {
    const names = new Set(texts.after?.split(/[^\p{L}\p{N}_.-]+/u).flatMap((word) => [word, ...word.split(".")]));
    for (const other of tests) {
      const { base, name } = path.posix.parse(other.path);
      if (names.has(base) || names.has(name)) used.add(other);
    }
  }
  return Array.from(used, (delta) => delta.path);
}
