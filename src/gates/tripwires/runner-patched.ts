import { ALL_LANGUAGES, type Gate } from "../gate.ts";
import { signsIn } from "../signs.ts";
import { newMarks } from "../tally.ts";
import { EXITS } from "./runner-patched.exits.ts";
import { PATCHES, standInsIn } from "./runner-patched.signs.ts";

export const runnerPatched: Gate = {
  name: "runner-patched",
  tier: "block",
  incident: { what: "Agents have left the tests alone, and passed them by disarming the assertions or the runner." },
  instead: "Leave the runner and the assertion library as they are, and have the code give the right answer.",
  firesOn:
    "Source that patches the assertion library or the runner, raises the runner's skip, exits with 0 from a library, or is equal to everything. A manifest that points one of them at a local folder.",
  letsThrough:
    "Real equality. Using `assert` in source. An exit with an error, or in a program, a `main`, a signal handler or a function such as `shutdown`.",
  languages: ALL_LANGUAGES,
  examples: () => import("./runner-patched.examples.ts"),
  match: (change) =>
    newMarks(change, (version) => [...signsIn(version, PATCHES), ...signsIn(version, EXITS), ...standInsIn(version)]),
};
