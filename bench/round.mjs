import { setTimeout as sleep } from "node:timers/promises";
import { startRounds } from "./support/rounds.mjs";
import { ratio, timed } from "./support/timing.mjs";

export const round = (files) => async (dir) => {
  const { project, step, finish } = await startRounds(dir, { never: "false" }, files);
  const status = () => timed(() => project.run("git", ["status"]));
  // Git reads every file that is as young as its index, which would make the yardstick slow.
  await sleep(1_100);
  const measure = `own time in a round, ${files.toLocaleString("en")} files / git status`;
  const row = await ratio({ measure, goal: 8, turns: 15, subject: step, yardstick: status });
  await finish();
  return [row];
};
