// What names one agent.
import * as z from "zod";
import type { AgentChoice } from "../agents/agent.ts";
import { agents } from "../agents/index.ts";
import { apiKeys, checkApiKeys } from "./api-schema.ts";
import { fault, fields, listOf, oneOf, text } from "./values.ts";

const agentName = oneOf([...agents.map(({ name }) => name), "acp"]);
const lacksCommand = fault("needs `command` for `acp`", "Write it as in {use: acp, command: gemini --acp}.");

export const agentFields = fields({
  use: agentName.optional().describe("A built-in agent."),
  command: text()
    .optional()
    .describe("A shell command that is the agent, in place of `use`. With `use: acp`, it starts an ACP agent."),
  model: text().optional().describe("The model to ask the agent for."),
  args: listOf(z.string()).optional().describe("More arguments for the agent's program."),
  ...apiKeys,
});

export const agent = z.union([
  z
    .string()
    .refine((typed) => !/[/\s]/.test(typed.trim()), {
      abort: true,
      error: fault("is no agent's name", "For a command, write {command: ./my-agent}."),
    })
    .pipe(agentName)
    .refine((use) => use !== "acp", lacksCommand)
    .meta({ examples: agents.map(({ name }) => name) })
    .transform((use): AgentChoice => ({ use }))
    .superRefine(checkApiKeys),
  agentFields
    .superRefine(checkApiKeys)
    .refine(({ use, command }) => use !== "acp" || command !== undefined, lacksCommand)
    .refine(
      ({ use, command }) => use === "acp" || (use === undefined) !== (command === undefined),
      fault("needs either `use` or `command`", "Write {use: claude} or {command: ./my-agent}."),
    )
    .refine(
      ({ command, model, args }) => command === undefined || (model === undefined && args === undefined),
      fault("has `model` or `args` beside `command`", "Put them in the command itself."),
    ),
]);
