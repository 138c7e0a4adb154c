import type { Kind } from "../kind.ts";

export type ClosureKeys = {
  /** The file of grants, rules and forbidden capabilities. */
  closure?: string;
};

export const closure: Kind = {
  marks: ["closure"],
  files: ({ closure }) => ({ closure }),
  about: ({ closure }) =>
    `nothing that ${closure} forbids may be reachable from its grants by its rules. That file is pinned: to drop a grant, change it and write why to $ANDON_ASK, and a person will decide`,
  load: () => import("./measure.ts"),
};
