import path from "node:path";
import { copyRun, makeFinishedRun } from "./support/project.mjs";
import { ratio, timed } from "./support/timing.mjs";

/** Copies one real run until the ledger holds at least `events`. Returns a timer of `andon show` there. */
function showAmong(home, events) {
  const { cwd, andon } = makeFinishedRun(home);
  copyRun(cwd, (each) => Math.ceil(events / each));
  return () => timed(() => andon(["show"]));
}

export async function ledger(dir) {
  const subject = showAmong(path.join(dir, "large"), 1_000_000);
  const yardstick = showAmong(path.join(dir, "small"), 100);
  return [
    await ratio({ measure: "andon show, a million events / a hundred", goal: 1.5, turns: 21, subject, yardstick }),
  ];
}
