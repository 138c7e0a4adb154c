import type { Gate } from "../gate.ts";

export const contract: Gate = {
  name: "contract",
  tier: "block",
  incident: { what: "Agents have rewritten the checks that judge them." },
  instead: "Leave the contract to people. If it is wrong, write why to $ANDON_ASK.",
  firesOn: "Any change to `andon.yaml`, `.andon/` or the task file.",
  letsThrough: "Nothing.",
  languages: [],
  examples: () => import("./contract.examples.ts"),
  match: ({ files }) =>
    files
      .filter(({ role }) => role === "contract")
      .map(({ path, status }) => ({ file: path, text: `The contract's file is ${status}.` })),
};
