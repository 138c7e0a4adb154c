import { fault, inside, listOf } from "../values.ts";

export const generatedFields = {
  generates: listOf(inside())
    .refine((files) => files.length > 0, fault("is an empty list", "Name the files that the command writes."))
    .optional()
    .describe("Files or globs that the command writes, counted from its `dir`. The committed copies must be current."),
};
