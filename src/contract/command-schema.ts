import * as z from "zod";
import { fields, listOf, text } from "./values.ts";

export const commandFields = fields({
  program: text().describe("The program, without its folder."),
  args: listOf(z.string()).optional().describe("Arguments that follow each other, in this order."),
});
