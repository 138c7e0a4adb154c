import path from "node:path";
import { type Case, caseId, isRed } from "../../../core/case.ts";
import { valuesOf } from "../../../core/specs/facts.ts";
import { clip, oneLine, plain } from "../../../core/values/text.ts";
import { believeBare } from "../../../core/whole.ts";
import type { Bench, Measured } from "../../bench.ts";
import type { Check } from "../../check.ts";
import { capture, MOST_CAPTURED } from "../../command.ts";
import type { Ground } from "../kind.ts";
import { eachInTime } from "./bounds.ts";
import { type Cut, counterInput, type Input, inputOf } from "./input.ts";
import { isFalseOn, judgePredicate, type Outcome, vetPredicate } from "./predicate.ts";

const SCHEMA_CASE = "schema";

export async function vet({ ensure = {}, schema }: Check, ground: Ground): Promise<void> {
  for (const [name, text] of Object.entries(ensure)) vetPredicate(name, text, ground);
  if (schema === undefined) return;
  if (Object.hasOwn(ensure, SCHEMA_CASE)) {
    throw ground.fault(["ensure", SCHEMA_CASE], "has the name of the schema's case", "Give it another name.");
  }
  const read = (await import("./schema.ts")).readSchema(path.join(ground.dir, schema));
  if ("fault" in read) throw ground.fault(["schema"], `names ${schema}, which ${read.fault}`, read.hint);
}

/** A predicate or the schema. */
type Claim = { name: string; statement: string; judge(input: Input): Outcome; isFalseOn(input: Input): boolean };

async function schemaClaim(file: string, project: string, cut: Cut): Promise<Claim> {
  const { readSchema, misfit } = await import("./schema.ts");
  const schema = readSchema(path.join(project, file));
  return {
    name: SCHEMA_CASE,
    statement: `The output must fit ${file}.`,
    judge({ json, lacks }) {
      if ("fault" in schema) return { fault: `That file ${schema.fault}.` };
      const fault = lacks.output ?? misfit(schema, json, cut);
      return fault === undefined ? { vacuous: schema.isEmpty ? "anything fits it" : undefined } : { fault };
    },
    isFalseOn: ({ json }) => json !== undefined && "fits" in schema && !schema.fits(json),
  };
}

type Printed = { stdout?: string; stderr?: string };

function realInput(printed: Printed, facts: Input["scope"], cut: Cut): Input {
  const input = inputOf(printed, facts, cut);
  const tooLong = (name: string): string => `Its ${name} is longer than the limit of ${MOST_CAPTURED / 2 ** 20} MB.`;
  if (printed.stdout === undefined) input.lacks = { stdout: tooLong("stdout"), output: tooLong("stdout") };
  if (printed.stderr === undefined) input.lacks.stderr = tooLong("stderr");
  return input;
}

/** The cases of a command that exited with 0. */
export async function judgeOutput(
  { name: check, ensure = {}, schema, counter = [] }: Check,
  printed: Printed,
  { root, project, mask, facts = {} }: Pick<Bench, "root" | "project" | "mask" | "facts">,
): Promise<Case[]> {
  const cut: Cut = (text, most) => {
    const clean = mask(text.slice(0, most + 10_000)).replaceAll(`${root}/`, "");
    return clean.length > most ? `${clean.slice(0, most)}…` : clean;
  };
  const claims = Object.entries(ensure).map(
    ([name, statement]): Claim => ({
      name,
      statement,
      judge: (input) => judgePredicate(statement, input, facts, cut),
      isFalseOn: (input) => isFalseOn(statement, input),
    }),
  );
  if (schema !== undefined) claims.unshift(await schemaClaim(schema, project, cut));

  const input = realInput(printed, valuesOf(facts), cut);
  const counters = counter.map((one) => counterInput(one, valuesOf(facts), cut));
  const outcomes = eachInTime(claims.map((claim) => () => claim.judge(input)));
  const witnesses = counter.length > 0 ? eachInTime(claims.map((claim) => () => counters.some(claim.isFalseOn))) : [];
  return claims.map(({ name, statement }, at): Case => {
    const outcome = outcomes[at] ?? "";
    const { fault, vacuous }: Outcome = typeof outcome === "string" ? { fault: outcome } : outcome;
    // No spread: V8 would give each case a shape of its own, which slows all that reads them.
    const item: Case = { id: caseId(check, [name]), check, status: fault === undefined ? "pass" : "fail" };
    if (witnesses[at] === true) item.witnessed = true;
    if (fault !== undefined) item.message = clip(mask(plain(`${oneLine(mask(statement), 600)}\n${fault}`)), 4_000);
    else if (vacuous) item.vacuous = mask(vacuous);
    return item;
  });
}

export async function measure(check: Check, bench: Bench): Promise<Measured> {
  const { ending, log, timedOut, broken, ...printed } = await capture(check, check.run ?? "", bench);
  const command = believeBare(check.name, ending);
  const cases: Case[] = isRed(command)
    ? [{ ...command, kind: "placeholder" }]
    : await judgeOutput(check, printed, bench);
  return { log, timedOut, broken, cases };
}
