import type { Gate } from "../gate.ts";

export const scope: Gate = {
  name: "scope",
  tier: "block",
  incident: { what: "Agents have changed code that their task was to leave alone." },
  instead:
    "Stay within the task's scope; a new test may go anywhere. If the scope is too narrow, write why to $ANDON_ASK.",
  firesOn: "A change outside the task's `scope`.",
  letsThrough: "A change to tests alone.",
  languages: [],
  examples: () => import("./scope.examples.ts"),
  match: ({ files }) =>
    files
      .filter(({ isInScope, isTestsOnly, role }) => !isInScope && !isTestsOnly && role !== "contract")
      .map(({ path, status }) => ({ file: path, text: `It is ${status}, and lies outside the task's scope.` })),
};
