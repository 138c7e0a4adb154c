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

const TELLING_INPUTS = ["command", "file_path", "filePath", "pattern", "path", "url", "query", "description", "prompt"];

/** A tool's name, and whichever of its inputs says most. */
export function toolCall(tool: string | undefined, input: Record<string, unknown> | undefined): string {
  const detail = TELLING_INPUTS.map((key) => input?.[key]).find((value) => typeof value === "string");
  return [tool ?? "tool", detail].filter(Boolean).join(": ");
}
