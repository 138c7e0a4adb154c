import type { Kind } from "../kind.ts";

export type PostconditionKeys = {
  /** A JSON Schema that the output must fit. */
  schema?: string;
};

export const postconditions: Kind = {
  marks: ["schema"],
  needs: ["run"],
  files: ({ schema }) => ({ schema }),
  about: ({ schema }) => `its output must fit ${schema}`,
  load: () => import("./measure.ts"),
};
