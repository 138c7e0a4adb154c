import * as z from "zod";
import { fault, fields, inside, listOf, shaped, text } from "../values.ts";

const predicates = z
  .record(z.string(), text(), {
    error: shaped("a mapping of names to predicates", "ensure: {has items: size(output) > 0}"),
  })
  .refine((named) => Object.keys(named).length > 0, fault("is empty", "Add one, as in `has items: size(output) > 0`."));

const counter = fields(
  {
    output: z.unknown().optional().describe("The output, as data. It stands for `stdout` too."),
    stdout: z.string().optional().describe("The output, as text. If it is JSON, it stands for `output` too."),
    stderr: z.string().optional().describe("What the command writes to stderr."),
    facts: z.record(z.string(), z.unknown()).optional().describe("Values that replace those of the facts."),
  },
  shaped("a mapping", "counter: [{output: 0}, {stdout: failed}]"),
);

export const postconditionFields = {
  ensure: predicates
    .optional()
    .describe("Predicates in CEL by name, over `output`, `stdout`, `stderr` and `facts`. Each is a case."),
  schema: inside(shaped("the path of a file", "schema: spec/items.schema.json"))
    .optional()
    .describe("A JSON Schema that the command's output must fit."),
  counter: listOf(counter)
    .optional()
    .describe("Inputs on which a predicate or the schema comes out false, which proves that it can."),
};
