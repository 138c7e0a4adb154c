import type { AgentChoice, Turn, TurnEnd } from "../agent.ts";
import { endpointFor } from "./endpoint.ts";
import { endFor, Model } from "./model.ts";

/** One request with no tools. The reply is the turn's claim. */
export async function answer(choice: AgentChoice, turn: Turn): Promise<TurnEnd> {
  const endpoint = endpointFor(choice, turn.env);
  if ("kind" in endpoint) return endFor(endpoint);
  const reply = await new Model(endpoint, choice.price, turn).ask({
    messages: [{ role: "user", content: turn.prompt }],
  });
  if ("kind" in reply) return endFor(reply);
  return reply.isWhole ? { how: "ended", claim: reply.text } : { how: "crashed", message: "The reply was cut short." };
}
