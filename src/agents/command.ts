import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { METERS, sumUsage, type Usage } from "../core/usage.ts";
import type { Agent, ProgramEnd, TurnEnd } from "./agent.ts";
import { Follower } from "./follow.ts";
import { isAmount, objectIn } from "./json.ts";
import { lastWords, oneLine } from "./words.ts";

const MOST_COMPLAINTS = 10;

const usageFile = (scratch: string): string => join(scratch, "usage.jsonl");

/** Any shell line as the agent. */
export const command: Agent = {
  name: "command",
  title: "the agent's command",
  meters: ["tokens", "cost"],
  state: [],

  async work(choice, turn) {
    const file = usageFile(turn.scratch);
    writeFileSync(file, "", { flag: "a" });
    let complaints = 0;
    const complain = (line: string): void => {
      if (++complaints > MOST_COMPLAINTS) return;
      turn.doing(oneLine(`a line of $ANDON_USAGE is not like {"tokens": 1200, "cost": 0.01}: ${line}`));
    };
    const meter = meterOf(file, (total) => turn.spent(total), complain);
    const argv = ["/bin/sh", "-c", choice.command ?? ""];
    return endOf(await meter.during(turn.exec({ argv, env: { ANDON_USAGE: file }, stdin: turn.prompt })));
  },

  async recover(scratch) {
    let spent: Usage = {};
    meterOf(usageFile(scratch), (total) => {
      spent = total;
    }).finish();
    return spent;
  },
};

function meterOf(file: string, onTotal: (total: Usage) => void, onMalformed?: (line: string) => void): Follower {
  let total: Usage = {};
  return new Follower(
    () => [file],
    (line) => {
      const entry = objectIn<Record<string, unknown>>(line) ?? {};
      const named = METERS.filter((meter) => entry[meter] !== undefined && entry[meter] !== null);
      const sound = named.filter((meter) => isAmount(entry[meter]));
      if (named.length === 0 || sound.length < named.length) onMalformed?.(line);
      if (sound.length === 0) return;
      total = sumUsage([total, Object.fromEntries(sound.map((meter) => [meter, entry[meter]]))]);
      onTotal(total);
    },
  );
}

function endOf({ code, output }: ProgramEnd): TurnEnd {
  const said = lastWords(output);
  if (code === 0) return said ? { how: "ended", claim: said } : { how: "ended" };
  const message = `The agent's command ${code === null ? "was killed" : `exited with ${code}`}${said ? `: ${said}` : "."}`;
  if (code === 127) {
    return { how: "refused", message, hint: "Check `agent.command`: its program must be on PATH or in the checkout." };
  }
  if (code === 126) return { how: "refused", message, hint: "Make the program in `agent.command` executable." };
  return { how: "crashed", message };
}
