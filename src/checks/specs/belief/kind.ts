import type { Kind } from "../kind.ts";

export type BeliefKeys = { believed?: string; observed?: string };

export const belief: Kind = {
  marks: ["believed", "observed"],
  needs: ["believed", "observed"],
  commands: ({ believed, observed }) => [believed, observed].flatMap((line) => line ?? []),
  about: ({ believed, observed }) => `\`${believed}\` (believed) and \`${observed}\` (observed) must print the same`,
  load: () => import("./measure.ts"),
};
