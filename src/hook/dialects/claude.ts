import { type Dialect, editing, listIn, maybe, replacing, text, writing } from "../dialect.ts";

const hookEventName = "PreToolUse";
const KEYS: [string, string, string] = ["old_string", "new_string", "replace_all"];

export const claude: Dialect = {
  events: [hookEventName],
  stopEvent: "Stop",
  homeVariable: "CLAUDE_PROJECT_DIR",
  tools: {
    Bash: (input) => ({ line: text(input, "command") }),
    // It watches either a command or a WebSocket.
    Monitor: (input) => ({ line: maybe(input, "command") }),
    Write: (input) => writing(text(input, "file_path"), text(input, "content")),
    Edit: (input) => replacing(text(input, "file_path"), [input], KEYS),
    MultiEdit: (input) => replacing(text(input, "file_path"), listIn(input, "edits"), KEYS),
    NotebookEdit: (input) =>
      editing({
        kind: "append",
        path: text(input, "notebook_path"),
        text: input.edit_mode === "delete" ? "" : text(input, "new_source"),
      }),
  },
  refuse: (reason) => ({
    hookSpecificOutput: { hookEventName, permissionDecision: "deny", permissionDecisionReason: reason },
  }),
  warn: (said) => ({ systemMessage: said, hookSpecificOutput: { hookEventName, additionalContext: said } }),
};
