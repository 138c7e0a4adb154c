const LINE_LENGTH = 160;

export function oneLine(text: string): string {
  const line = text
    .slice(0, 10 * LINE_LENGTH)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return line.length > LINE_LENGTH ? `${line.slice(0, LINE_LENGTH - 1)}…` : line;
}

/** The end of a program's output, short enough for a message. */
export function lastWords(output: string): string {
  return output.trim().split("\n").slice(-10).join("\n").slice(-2000);
}
