// How a language writes its tests.
import type { Source } from "../../syntax/source.ts";
import type { Span } from "../../syntax/spans.ts";

/** It starts at its first decorator or attribute. `body` is the place after its name. */
export type Block = Span & { kind: "test" | "suite"; name: string; body: number };

export type Skip = {
  start: number;
  /** `always` is suspect on any test. `sometimes` is fine on a new one: it has a condition, or expects a panic. */
  when: "always" | "sometimes";
  /** Where it marks one row of a table: that row's values. */
  row?: string;
};

export type Dialect = {
  /** Whether tests may stand in this file. */
  holdsTests(source: Source, isTestFile: boolean): boolean;
  blocks(source: Source): Block[];
  /** Each bears on the block around it, or else on the whole file. */
  skips(source: Source): Skip[];
  /** The start of an assertion. One that ends in a bracket runs to the closing one. */
  assertion: RegExp;
};

/** A call that skips does so always, unless it stands in a branch. */
export const skipCall = (source: Source, start: number): Skip => ({
  start,
  when: source.branches().around(start) ? "sometimes" : "always",
});

/** Finds the next `pattern`, which must be global, in the code. */
export function seek(source: Source, pattern: RegExp, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(source.code)?.index ?? source.code.length;
}

/** The end of a declaration: its block in braces, or its semicolon. Other brackets are stepped over. */
export function endOfItem(source: Source, from: number): number {
  let at = seek(source, /[{;([]/g, from);
  // No real head has more, and broken ones would each be followed to the end of the file.
  for (let groups = 0; groups < 12 && /[([]/.test(source.code[at] ?? ""); groups++) {
    at = seek(source, /[{;([]/g, source.close(at));
  }
  return source.code[at] === "{" ? source.close(at) : at;
}

/** The string that starts at `at`, or else the expression up to the next comma. */
export function nameAt({ code, bare }: Source, at: number): string {
  const [, space = "", quote, string, other] =
    /^(\s*)(?:(["'`])(.*?)\2|([^,)]*))/s.exec(code.slice(at, at + 400)) ?? [];
  const start = at + space.length + (quote ? 1 : 0);
  return bare.slice(start, start + (string ?? other ?? "").length).replaceAll("\\", "");
}
