import { AndonError } from "../core/error.ts";
import { acpAgent } from "./acp/index.ts";
import type { Agent, AgentChoice } from "./agent.ts";
import { api } from "./api/index.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { command } from "./command.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";

/** The agents that have a name, in the order in which `andon init` prefers them. */
export const agents: Agent[] = [claude, codex, gemini, opencode, api];

export function agentFor(choice: AgentChoice): Agent {
  if (choice.command !== undefined) return choice.use === "acp" ? acpAgent(choice.command, agents) : command;
  const agent = agents.find(({ name }) => name === choice.use);
  if (agent) return agent;
  const names = agents.map(({ name }) => name).join(", ");
  throw new AndonError("contract", `No agent is named "${choice.use}".`, `Use one of ${names}, or {command: ...}.`);
}
