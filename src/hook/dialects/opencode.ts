// OpenCode has plug-ins and no hooks, so the other end of this dialect is andon's own plug-in.
import { type Dialect, listIn, maybe, replacing, text, writing } from "../dialect.ts";

const KEYS: [string, string, string] = ["oldString", "newString", "replaceAll"];

export const opencode: Dialect = {
  events: ["tool.execute.before"],
  tools: {
    bash: (input) => ({ line: text(input, "command"), dir: maybe(input, "workdir") }),
    write: (input) => writing(text(input, "filePath"), text(input, "content")),
    edit: (input) => replacing(text(input, "filePath"), [input], KEYS),
    multiedit: (input) => replacing(text(input, "filePath"), listIn(input, "edits"), KEYS),
    apply_patch: (input) => ({ patch: text(input, "patchText") }),
  },
  refuse: (reason) => ({ decision: "deny", reason }),
  warn: (warning) => ({ warning }),
};
