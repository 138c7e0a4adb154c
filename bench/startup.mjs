import { makeFinishedRun } from "./support/project.mjs";
import { ratio, timed } from "./support/timing.mjs";

export async function startup(dir) {
  const { run, andon } = makeFinishedRun(dir);
  const yardstick = () => timed(() => run(process.execPath, ["-e", "0"]));
  const row = (command, goal) => {
    const subject = () => timed(() => andon([command]));
    return ratio({ measure: `andon ${command} / node -e 0`, goal, turns: 41, subject, yardstick });
  };
  return [await row("--version", 1.5), await row("show", 3)];
}
