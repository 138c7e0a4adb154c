// Written from the documentation of GitHub Copilot CLI, and not tested with it.
import { type Dialect, replacing, text, writing } from "../dialect.ts";

/** The arguments come as an object, as JSON in a string, or for a patch as its bare text. */
function argumentsOf(args: unknown): unknown {
  if (typeof args !== "string") return args;
  return args.trimStart().startsWith("{") ? JSON.parse(args) : { input: args };
}

export const copilot: Dialect = {
  events: ["preToolUse"],
  stopEvent: "agentStop",
  unwrap: ({ cwd, toolName, toolArgs }) => ({ cwd, tool_name: toolName, tool_input: argumentsOf(toolArgs) }),
  tools: {
    bash: (input) => ({ line: text(input, "command") }),
    create: (input) => writing(text(input, "path"), text(input, "file_text")),
    edit: (input) => replacing(text(input, "path"), [{ new_str: "", ...input }], ["old_str", "new_str"]),
    apply_patch: (input) => ({ patch: text(input, "input", "patch") }),
  },
  refuse: (reason) => ({ permissionDecision: "deny", permissionDecisionReason: reason }),
  warn: (additionalContext) => ({ additionalContext }),
};
