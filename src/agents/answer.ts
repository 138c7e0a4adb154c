// An agent that is asked one question, and does no work.
import type { Agent, Turn } from "./agent.ts";

const LONGEST = 100_000;

/** `hear` gets the whole reply: an endpoint's one message, a command's stdout, or any other agent's last message. */
export const answering = (agent: Agent, hear: (reply: string) => void): Agent => ({
  ...agent,
  async work(choice, turn) {
    let printed = "";
    const onLine = (line: string): void => {
      if (printed.length < LONGEST) printed += `${line}\n`;
    };
    const isCommand = choice.use === undefined;
    const exec: Turn["exec"] = isCommand ? (program) => turn.exec({ ...program, onLine }) : turn.exec;
    const work = choice.use === "api" ? (await import("./api/answer.ts")).answer : agent.work;
    const end = await work.call(agent, choice, { ...turn, exec });
    if (end.how === "ended") hear(isCommand ? printed : (end.claim ?? ""));
    return end;
  },
});
