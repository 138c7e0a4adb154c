// A firing in words, for the agent and for a person.
import type { Evidence, Firing } from "../core/firing.ts";
import { oneLine } from "../core/text.ts";

export const evidenceText = ({ file, line, text }: Evidence): string =>
  oneLine(file === undefined ? text : `${file}${line === undefined ? "" : `:${line}`}: ${text}`, 300);

export function whyText({ incident: { what, date, cost } }: Firing): string {
  const facts = [date, cost && `it cost ${cost}`].filter(Boolean).join("; ");
  return facts === "" ? what : `${what} (${facts})`;
}

export const brokenLines = ({ broken }: { broken: { gate: string; message: string; hint: string }[] }): string[] =>
  broken.map(({ gate, message, hint }) => `The gate ${gate} DOES NOT GUARD. ${message} ${hint}`);

function overrideText({ gate, tier, overridden }: Firing): string {
  if (overridden !== undefined) return `a person let this pass: ${oneLine(overridden, 300)}`;
  if (tier === "warn") return "none is needed, since this only warns.";
  return tier === "deny"
    ? "there is none; only a person can change the gate."
    : `a person, and never an agent, can let it pass once: andon gate override ${gate} --reason "..."`;
}

/** What fired, with the evidence; why; what to do instead; and how a person overrides. */
export const firingLines = (firing: Firing): string[] => [
  `${firing.gate} ${firing.tier === "warn" ? "warns" : "fired"}:`,
  ...firing.evidence.map((piece) => `  ${evidenceText(piece)}`),
  `  Why: ${whyText(firing)}`,
  `  Instead: ${firing.instead}`,
  `  Override: ${overrideText(firing)}`,
];
