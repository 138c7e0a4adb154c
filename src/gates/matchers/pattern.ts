// An ast-grep pattern in changed code. Matches are counted over the whole change, so one that only moved is not new.
import type { ChangedFile } from "../../core/change.ts";
import type { Evidence } from "../../core/firing.ts";
import { oneLine } from "../../core/text.ts";
import { parse } from "../../syntax/parse.ts";
import type { Pattern } from "../rules.ts";
import { pair, wordsOf } from "../tally.ts";

type Found = { file: string; line: number; text: string };

const foundIn = (file: string, whole: string | undefined, patterns: Pattern[]): Found[] =>
  (whole === undefined
    ? []
    : (parse(file, whole)?.findAll({ rule: { any: patterns.map((pattern) => ({ pattern })) } }) ?? [])
  ).map((node) => ({
    file,
    line: node.range().start.line + 1,
    text: node.text(),
  }));

export function matchPattern(patterns: Pattern[], files: ChangedFile[]): Evidence[] {
  const after = files.flatMap(({ path, after }) => foundIn(path, after, patterns));
  const before = after.length === 0 ? [] : files.flatMap(({ path, before }) => foundIn(path, before, patterns));
  const keyOf = ({ text }: Found): string => wordsOf(text).join(" ");
  const { gained } = pair(before, after, (found) => `${found.file}\n${keyOf(found)}`, keyOf);
  return gained.map(({ file, line, text }) => ({ file, line, text: `added \`${oneLine(text, 160)}\`` }));
}
