import type { Kind } from "../kind.ts";
import { allowedAxioms } from "./axioms.ts";

export type LeanKeys = { lean?: string; theorems?: string[]; axioms?: string[] };

/** It names no `files`: the proofs are free, and each case's `statement` holds the rest. */
export const lean: Kind = {
  marks: ["lean"],
  may: ["theorems", "axioms"],
  about: ({ lean: file, theorems, axioms }) =>
    `Lean's kernel must accept ${theorems?.join(", ") ?? "every theorem"} in ${file}, with no sorry, no native_decide and no axiom but ${allowedAxioms(axioms).join(", ")}. Write proofs and add lemmas; the statements and the definitions that they rest on are pinned`,
  load: () => import("./measure.ts"),
};
