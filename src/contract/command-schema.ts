import * as z from "zod";
import { fields, listOf, text } from "./values.ts";

export const commandFields = fields({
  program: z.union([text(), z.array(text())]).describe("The program, without its folder, or a list of programs."),
  args: listOf(z.string()).optional().describe("Arguments that follow each other, in this order."),
  subcommand: listOf(text())
    .optional()
    .describe("Its first arguments that are not options, as in `stash drop`; of a list, any one. `*` is any text."),
  with: listOf(text())
    .optional()
    .describe("Options or arguments in any place and order, as in `--delete --force`; of a list, any one."),
  unless: listOf(text()).optional().describe("As `with`, for those with which it does not fire, such as `--dry-run`."),
  from: listOf(text())
    .optional()
    .describe("The command that is piped into it, without its options, as in `git diff`; of a list, any one."),
});
