import type { Agent } from "../agent.ts";
import { keyFor } from "./key.ts";

/** andon's own small agent, for any endpoint that speaks OpenAI's chat completions. */
export const api: Agent = {
  name: "api",
  title: "The built-in agent",
  meters: ["tokens", "cost"],
  state: [],
  lacks(choice, env) {
    const found = keyFor(choice, env);
    return "message" in found ? found : undefined;
  },
  // Loaded late, since the client library is large and every command loads this list.
  work: async (choice, turn) => (await import("./work.ts")).work(choice, turn),
};
