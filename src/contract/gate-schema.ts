// What a gate file may hold. The JSON Schema and the reference are generated from this.
import * as z from "zod";
import { commandFields } from "./command-schema.ts";
import { fault, fields, listOf, oneOf, text } from "./values.ts";

function isRegExp(source: string): boolean {
  try {
    return new RegExp(source) !== undefined;
  } catch {
    return false;
  }
}

const regExp = () =>
  z
    .string()
    .min(1, fault("is empty", "Give it a value."))
    .refine(
      isRegExp,
      fault("is no regular expression", "Put a backslash before ( [ and the like, within single quotes."),
    );

export const incidentFields = fields({
  date: text().optional().describe("When it happened."),
  what: text().describe("What went wrong."),
  cost: text().optional().describe("What it cost."),
});

const edit = fields({ file: text(), before: z.string().optional(), after: z.string().optional() });
const examples = z.union([
  z.array(z.union([text(), z.array(edit), edit])),
  text().transform((one) => [one]),
  edit.transform((one) => [one]),
]);

export const gateFields = fields({
  tier: oneOf(["deny", "block", "warn"])
    .default("block")
    .describe("`deny` has no override, `block` yields to one, and `warn` only says so."),
  incident: incidentFields.describe("The mistake that was paid for."),
  instead: text().describe("What to do instead."),
  command: listOf(commandFields).optional().describe("A program and its arguments, anywhere in a shell line."),
  path: listOf(text()).optional().describe("Globs for files that are written or deleted."),
  added: listOf(regExp()).optional().describe("A regular expression over the lines that a change adds."),
  removed: listOf(regExp()).optional().describe("A regular expression over the lines that a change removes."),
  pattern: listOf(z.union([text(), fields({ context: text(), selector: text() })]))
    .optional()
    .describe("An ast-grep pattern in changed code."),
  run: text().optional().describe("A script that gets the call or the change as JSON on stdin, and exits 1 to fire."),
  files: listOf(text()).optional().describe("Globs that tie `added`, `removed`, `pattern` and `run` to paths."),
  red: examples.default([]).describe("Examples on which it must fire."),
  green: examples.default([]).describe("Examples on which it must not."),
});

export const gateSchema = gateFields.refine(
  ({ command, path, added, removed, pattern, run }) => [command, path, added, removed, pattern, run].some(Boolean),
  fault("has no matcher", "Add one of command, path, added, removed, pattern or run."),
);
