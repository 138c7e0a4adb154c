import { type Dialect, maybe, replacing, text, writing } from "../dialect.ts";

export const gemini: Dialect = {
  events: ["BeforeTool"],
  stopEvent: "AfterAgent",
  tools: {
    run_shell_command: (input) => ({ line: text(input, "command"), dir: maybe(input, "dir_path") }),
    write_file: (input) => writing(text(input, "file_path"), text(input, "content")),
    replace: (input) => replacing(text(input, "file_path"), [input], ["old_string", "new_string", "allow_multiple"]),
  },
  refuse: (reason) => ({ decision: "deny", reason }),
  warn: (systemMessage) => ({ systemMessage }),
};
