// OpenCode runs commands and edits unasked. This makes one process of it ask, and leaves the user's deny rules in force.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Turn } from "../agent.ts";
import { objectIn } from "../json.ts";

// A setting would replace the user's rules, so a plug-in rewrites them. The last rule that matches wins, and names are patterns.
const PLUGIN = `const ask = (rule) =>
  typeof rule === "object"
    ? Object.fromEntries(Object.entries(rule).map(([pattern, action]) => [pattern, ask(action)]))
    : rule === "allow" ? "ask" : rule;
const asking = (rules = {}) =>
  Object.fromEntries(
    Object.entries(typeof rules === "string" ? { "*": rules } : rules).flatMap(([name, rule]) => {
      if (name === "*") return [[name, rule], ["bash**", ask(rule)], ["edit**", ask(rule)]];
      return [[name, name === "bash" || name === "edit" ? ask(rule) : rule]];
    }),
  );
export const Asking = async () => ({
  async config(config) {
    // A subagent's request never reaches the client, so it would wait for good.
    const alone = { "task**": "deny" };
    config.permission = { "bash*": "ask", "edit*": "ask", ...asking(config.permission), ...alone };
    for (const agent of Object.values(config.agent ?? {})) agent.permission = { ...asking(agent.permission), ...alone };
    // Otherwise one refused call ends the prompt.
    config.experimental = { continue_loop_on_deny: true, ...config.experimental };
    // Otherwise it pays a model for a title, and records that nowhere.
    config.agent = { ...config.agent, title: { disable: true } };
  },
});
`;

export function opencodeAsking({ env, scratch, notice }: Turn): Record<string, string> {
  const config = objectIn<{ plugin?: unknown[] }>(env.OPENCODE_CONFIG_CONTENT ?? "{}");
  if (!config)
    notice("OPENCODE_CONFIG_CONTENT is not plain JSON, so andon cannot make OpenCode ask before a tool call.");
  const file = join(scratch, "andon-asking.js");
  writeFileSync(file, PLUGIN);
  const plugin = [config?.plugin ?? [], pathToFileURL(file).href].flat();
  // Its retries show only in its log.
  return {
    OPENCODE_PRINT_LOGS: "1",
    ...(config && { OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...config, plugin }) }),
  };
}
