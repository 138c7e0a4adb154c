import type { AgentChoice, Turn, TurnEnd } from "../agent.ts";
import { endpointFor } from "./endpoint.ts";
import { Files } from "./files.ts";
import { endFor, Model } from "./model.ts";
import { workWithFiles } from "./with-files.ts";
import { workWithTools } from "./with-tools.ts";

export async function work(choice: AgentChoice, turn: Turn): Promise<TurnEnd> {
  const endpoint = endpointFor(choice, turn.env);
  if ("kind" in endpoint) return endFor(endpoint);
  const [model, files] = [new Model(endpoint, choice.price, turn), new Files(turn)];
  if (choice.mode === "files") return workWithFiles(model, files, turn);
  // A short key is a placeholder, which other variables may equal by chance.
  const { key = "" } = endpoint;
  const holders = Object.keys(turn.env)
    .filter((name) => name === choice.key || (key.length >= 8 && turn.env[name]?.trim() === key))
    .filter((name) => !turn.declared.includes(name));
  return workWithTools(model, { turn, files, env: Object.fromEntries(holders.map((name) => [name, ""])) });
}
