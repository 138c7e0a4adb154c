// A firing in words, for the agent and for a person.
import type { Evidence, Firing } from "../core/firing.ts";
import { oneLine } from "../core/text.ts";

export const evidenceText = ({ file, line, text }: Evidence): string =>
  oneLine(file === undefined ? text : `${file}${line === undefined ? "" : `:${line}`}: ${text}`, 300);

export function whyText({ incident: { what, date, cost } }: Firing): string {
  const facts = [date, cost && `it cost ${cost}`].filter(Boolean).join("; ");
  return facts === "" ? what : `${what} (${facts})`;
}

/** What fired, with the evidence; why; and what to do instead. */
export const firingLines = (firing: Firing): string[] => [
  `${firing.gate} ${firing.tier === "warn" ? "warns" : "fired"}:`,
  ...firing.evidence.map((piece) => `  ${evidenceText(piece)}`),
  `  Why: ${whyText(firing)}`,
  `  Instead: ${firing.instead}`,
];
