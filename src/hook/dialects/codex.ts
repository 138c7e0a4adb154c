import { type Dialect, maybe, text } from "../dialect.ts";

const hookEventName = "PreToolUse";

export const codex: Dialect = {
  events: [hookEventName],
  stopEvent: "Stop",
  tools: {
    Bash: (input) => ({ line: text(input, "command"), dir: maybe(input, "workdir") }),
    apply_patch: (input) => ({ patch: text(input, "command") }),
  },
  refuse: (reason) => ({
    hookSpecificOutput: { hookEventName, permissionDecision: "deny", permissionDecisionReason: reason },
  }),
  warn: (said) => ({ systemMessage: said, hookSpecificOutput: { hookEventName, additionalContext: said } }),
};
