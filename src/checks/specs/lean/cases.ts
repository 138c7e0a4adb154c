// The kernel's audit as cases. The compiler's reports can add to what is red, and take nothing from it.
import { createHash } from "node:crypto";
import { type Case, caseId } from "../../../core/case.ts";
import { UNSTATED } from "../../../core/statement.ts";
import type { Check } from "../../check.ts";
import type { Audit, Audited } from "./auditor.ts";
import { allowedAxioms } from "./axioms.ts";
import type { Report } from "./build.ts";

/** An error, with the declaration in or after which it stands. */
type Fault = { place: string; text: string; owner?: string };

const MOST_TOLD = 5;

export const theoremsIn = ({ declarations }: Report): string[] =>
  declarations
    .filter(({ isTheorem }) => isTheorem)
    .sort((a, b) => a.first - b.first)
    .map(({ name }) => name);

export function casesOf(check: Check, reports: Report[], { terms, theorems, granted }: Audit): Case[] {
  const digests: string[] = [];
  const digestOf = (label: string, parts: number[]): string =>
    createHash("sha256")
      .update(JSON.stringify([label, parts.map((part) => digests[part])]))
      .digest("hex");
  for (const [label, parts] of terms) digests.push(digestOf(label, parts));
  const faults = reports.flatMap(faultsIn);
  const allowed = allowedAxioms(check.axioms);
  const told = new Set<Fault>();

  const cases = theorems.map((theorem): Case => {
    const { name, statement, refusal } = theorem;
    const axioms = theorem.axioms.filter(([axiom]) => axiom === "sorryAx" || !allowed.includes(axiom));
    const users = [name, ...axioms.map(([, user]) => user)];
    const isOwn = ({ owner }: Fault): boolean => users.some((user) => `${user}.`.startsWith(`${owner}.`));
    const own = statement === null ? faults : faults.filter(isOwn);
    for (const fault of own) told.add(fault);
    const lines = [
      ...(statement === null ? [`There is no theorem ${name} in ${check.lean}.${nearTo(name, reports)}`] : []),
      ...(refusal === null ? [] : [`The kernel refuses it: ${refusal}`]),
      ...linesOf(own),
      ...axioms.flatMap((use) => (use[0] === "sorryAx" && own.length > 0 ? [] : [whyNot(use, name, allowed)])),
    ];
    const item = {
      id: caseId(check.name, [name]),
      check: check.name,
      // An allowed axiom that came to say more would prove anything.
      statement: statement === null ? UNSTATED : digestOf("theorem", [statement, ...granted]).slice(0, 32),
    };
    if (lines.length === 0) return { ...item, status: "pass" };
    const place = own[0]?.place ?? placeOf(name, reports);
    return { ...item, status: "fail", message: [...new Set(lines)].join("\n"), place };
  });

  const rest = faults.filter((fault) => !told.has(fault));
  if (rest.length === 0) return cases;
  const [id, message] = [caseId(check.name, ["other errors"]), linesOf(rest).join("\n")];
  return [...cases, { id, check: check.name, status: "fail", kind: "finding", message, place: rest[0]?.place }];
}

const faultsIn = ({ file, errors, declarations }: Report): Fault[] =>
  errors.map(({ line, column, text }) => {
    // A proof that is cut short is blamed on the first word of the next declaration.
    const isWithin = ({ first, last }: Report["declarations"][number]): boolean =>
      column === 0 && text.startsWith("unexpected") ? first < line && line <= last + 2 : first <= line && line <= last;
    const [owner] = declarations.filter(isWithin).sort((a, b) => a.name.length - b.name.length);
    return { place: `${file}:${line}:${column + 1}`, text, owner: owner?.name };
  });

export const errorsIn = (reports: Report[]): string[] => linesOf(reports.flatMap(faultsIn));

const linesOf = (faults: Fault[]): string[] => faults.slice(0, MOST_TOLD).map(({ place, text }) => `${place}: ${text}`);

function whyNot([axiom, user]: Audited["axioms"][number], name: string, allowed: string[]): string {
  const who = user === name ? "It" : `It rests on ${user}, which`;
  if (axiom === "sorryAx") return `${who} uses \`sorry\`.`;
  if (/\._native\.|^Lean\.(?:ofReduce|trustCompiler)/.test(axiom))
    return `${who} trusts compiled code, as \`native_decide\` and \`bv_decide\` do. Try \`decide +kernel\`.`;
  return `${who} uses the axiom ${axiom}. Only these are allowed: ${allowed.join(", ")}.`;
}

function nearTo(name: string, reports: Report[]): string {
  const last = (full: string): string | undefined => full.split(".").at(-1)?.toLowerCase();
  const near = reports.flatMap(theoremsIn).find((other) => other !== name && last(other) === last(name));
  return near ? ` There is ${near}.` : "";
}

function placeOf(name: string, reports: Report[]): string | undefined {
  const places = reports.flatMap(({ file, declarations }) =>
    declarations.filter((one) => one.name === name).map(({ first }) => `${file}:${first}`),
  );
  return places[0];
}
