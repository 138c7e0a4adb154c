import type { Agent } from "../agent.ts";

/** andon's own small agent, for any endpoint that speaks OpenAI's chat completions. */
export const api: Agent = {
  name: "api",
  title: "The built-in agent",
  meters: ["tokens", "cost"],
  state: [],
  // Loaded late, since the client library is large and every command loads this list.
  work: async (choice, turn) => (await import("./work.ts")).work(choice, turn),
};
