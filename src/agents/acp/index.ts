// Any agent that speaks the Agent Client Protocol. The SDK loads only when one is put to work.
import type { Agent } from "../agent.ts";

/** These two are metered from their own records, which are live and hold their subagents too. */
const RECORDED = ["gemini", "opencode"];
const PROGRAM = /^(\w+)(?:-(?:cli|ai|acp|agent-acp|code-acp))?(?:@.*|\.[cm]?js|\.sh)?$/;

/** `known` are the agents with a driver of their own. One that `command` names lends its state folders and its meter. */
export function acpAgent(command: string, known: Agent[]): Agent {
  const [behind] = command
    .split(/[\s"';&|]+/)
    .map((word) => PROGRAM.exec(word.replace(/.*\//, ""))?.[1])
    .flatMap((name) => known.filter((agent) => agent.program !== undefined && agent.program === name));
  const recorded = behind && RECORDED.includes(behind.name) ? behind : undefined;
  return {
    name: "acp",
    title: "an ACP agent",
    meters: recorded?.meters ?? [],
    state: behind?.state ?? [],
    recover: recorded?.recover,
    async work(_, turn) {
      const { workOverAcp } = await import("./work.ts");
      return workOverAcp({ command, name: behind?.name, records: recorded?.recover }, turn);
    },
  };
}
