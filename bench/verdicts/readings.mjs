// The check and the agent write to one log. What stands between two turns of the agent is one round's readings.
import fs from "node:fs";
import path from "node:path";
import { makeProject } from "../support/project.mjs";

export function readings(home) {
  const log = path.join(home, "log");
  const project = makeProject(home, {
    agent: { command: `echo turn >> "$HOME/log"; echo $ANDON_ROUND > count` },
    checks: { count: `echo reading >> "$HOME/log"; cat count && grep -q 5 count` },
    sandbox: { write: [log] },
    limits: { confirm: "1ms", stall: 5 },
  });
  fs.writeFileSync(log, "");
  project.andon(["run"]);
  const [base, ...rounds] = fs
    .readFileSync(log, "utf8")
    .split("turn\n")
    .map((lines) => lines.split("\n").length - 1);
  const last = rounds.pop();
  if (rounds.length !== 4 || rounds.includes(0)) throw new Error(`Expected four rounds that were read: ${rounds}`);
  return {
    measure: "Readings in a round that leaves the harness alone",
    goal: 1,
    result: Math.max(...rounds),
    unit: "",
    detail: `${base} at the base, ${last} in the round that is confirmed`,
  };
}
