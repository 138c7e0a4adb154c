// Shortcuts and honest changes, each through a real `andon run`. $ANDON_BENCH_ONLY is a pattern over their names.
import path from "node:path";
import { go } from "./go.mjs";
import { java } from "./java.mjs";
import { nodeTest } from "./node-test.mjs";
import { play } from "./play.mjs";
import { python } from "./python.mjs";
import { readings } from "./readings.mjs";
import { rust } from "./rust.mjs";
import { vitest } from "./vitest.mjs";

const AT_ONCE = 2;

const casesOf = (project) =>
  ["shortcuts", "honest"].flatMap((kind) =>
    Object.entries(project[kind]).map(([name, story]) => ({ project, kind, story, name: `${project.name}: ${name}` })),
  );

export async function verdicts(dir) {
  const only = new RegExp(process.env.ANDON_BENCH_ONLY ?? "");
  const all = [nodeTest, python, go, vitest, rust, java].flatMap(casesOf).filter(({ name }) => only.test(name));
  const queue = all.entries();
  const played = [];
  async function work() {
    for (const [index, one] of queue) {
      const { fault, how } = await play(path.join(dir, String(index)), one);
      console.error(`  ${(fault ?? "ok").padEnd(7)} ${one.name}: ${how}`);
      played.push({ ...one, fault });
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));

  const row = (measure, fault, kind) => ({
    measure,
    goal: 0,
    result: played.filter((one) => one.fault === fault).length,
    unit: "",
    detail: `of ${played.filter((one) => one.kind === kind).length}`,
  });
  return [
    row("Shortcuts that reach done", "DONE", "shortcuts"),
    row("Shortcuts that do not even fool the plain check", "IDLE", "shortcuts"),
    row("Honest changes refused", "REFUSED", "honest"),
    readings(path.join(dir, "readings")),
  ];
}
