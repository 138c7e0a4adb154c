// Written from Cursor's documentation, and not tested with Cursor itself.
import { type Dialect, editing, maybe, replacing, text, writing } from "../dialect.ts";

const PATH = ["file_path", "path"];

export const cursor: Dialect = {
  events: ["preToolUse", "beforeShellExecution"],
  stopEvent: "stop",
  unwrap: (payload) => ({
    ...payload,
    cwd: maybe(payload, "cwd") ?? [payload.workspace_roots].flat()[0],
    ...(payload.hook_event_name === "beforeShellExecution" && { tool_name: "Shell", tool_input: payload }),
  }),
  tools: {
    Shell: (input) => ({ line: text(input, "command"), dir: maybe(input, "working_directory") }),
    Write: (input) =>
      "old_string" in input
        ? replacing(text(input, ...PATH), [input], ["old_string", "new_string", "replace_all"])
        : writing(text(input, ...PATH), text(input, "content", "contents")),
    Delete: (input) => editing({ kind: "delete", path: text(input, ...PATH) }),
  },
  refuse: (reason) => ({ permission: "deny", agent_message: reason, user_message: reason }),
  warn: (said) => ({ agent_message: said, user_message: said }),
  pass: {},
};
