import { fault, inside, listOf, text } from "../values.ts";

export const leanFields = {
  lean: inside().optional().describe("A Lean 4 file, whose theorems the kernel must accept. Each is a case."),
  theorems: listOf(text())
    .refine((names) => names.length > 0, fault("is empty", "Name a theorem, or leave it out to check them all."))
    .optional()
    .describe("The full names of the theorems. The default is every theorem of the file."),
  axioms: listOf(text())
    .optional()
    .describe("Axioms that proofs may use beside `propext`, `Classical.choice` and `Quot.sound`."),
};
