import { inside } from "../values.ts";

export const closureFields = {
  closure: inside()
    .optional()
    .describe("A file of `grants`, `rules` and `forbidden`. Red when a forbidden capability can be jointly reached."),
};
