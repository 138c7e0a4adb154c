// The keys of a judge.
import * as z from "zod";
import { agent } from "../agent-schema.ts";
import { fault, fields, inside, listOf, oneOf } from "../values.ts";

const share = () =>
  z
    .string()
    .transform((typed, context) => {
      const [, digits, percent] = /^(\d+|\d*[.,]\d+) ?(%)?$/.exec(typed.trim()) ?? [];
      const value = Number(`${digits?.replace(",", ".")}${percent ? "e-2" : ""}`);
      if (value <= 1) return value;
      context.addIssue(fault(`is "${typed}", which is not a share from 0 to 1`, "Write it as in 0.9 or 90%."));
      return z.NEVER;
    })
    .meta({ type: ["number", "string"] });

export const judgeFields = {
  judge: inside().optional().describe("A rubric, by which a model judges each of `files`, or the change."),
  files: listOf(inside()).optional().describe("Globs for the files that the judge reads. Each file is a case."),
  of: oneOf(["change"])
    .optional()
    .describe("`change` makes a judge the second reader of the finished diff against the goal. It needs no rubric."),
  labels: inside().optional().describe("JSON lines of texts that pass and fail. Without them a judge decides nothing."),
  min: fields({
    precision: share().optional().describe("Of the labelled texts that it fails, the share labelled fail."),
    recall: share().optional().describe("Of the texts labelled fail, the share that it fails."),
  })
    .optional()
    .describe("The `precision` and `recall` below which a judge decides nothing. The default is 0.9 each."),
  agent: agent.optional().describe("The agent or endpoint that judges. The default is the contract's first."),
};
