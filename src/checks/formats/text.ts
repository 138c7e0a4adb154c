// Bounded, so that an unfinished escape cannot swallow a report or be scanned twice.
// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal escapes are what it removes
const ESCAPES = /\x1b(?:\[[0-?]{0,64}[ -/]?[@-~]|\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|\([A-Z])/g;

/** Text without a byte order mark, colours or carriage returns before line ends. */
export const plain = (text: string): string =>
  text
    .replace(/^\uFEFF/, "")
    .replace(ESCAPES, "")
    .replaceAll("\r\n", "\n");

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

export const indentOf = (line: string): number => line.length - line.trimStart().length;

export function dedent(lines: string[]): string[] {
  const common = lines.reduce((least, line) => (line.trim() ? Math.min(least, indentOf(line)) : least), Infinity);
  return lines.map((line) => line.slice(common));
}

export const present = (parts: (string | undefined)[]): string[] => parts.filter((part): part is string => !!part);
