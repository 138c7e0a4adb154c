import fs from "node:fs";
import path from "node:path";
import { makeProject } from "./support/project.mjs";
import { timed } from "./support/timing.mjs";

/** One case for each step, green once that step's file is there. */
const checkOf = (count) => ({
  run: `echo 1..${count}; code=0; n=0; while [ $n -lt ${count} ]; do n=$((n+1)); if [ -e done/s$n ]; then echo "ok $n - s$n"; else echo "not ok $n - s$n"; code=1; fi; done; exit $code`,
  report: "tap",
});

const FINISH = 'mkdir -p done; echo x > "done/$ANDON_STEP"';

/** Runs that many independent steps in a new project, and gives the time, the run's JSON and the project's home. */
function runSteps(dir, count, command, flags, status = 0) {
  const home = fs.mkdtempSync(path.join(dir, "steps-"));
  const project = makeProject(home, { agent: { command }, checks: { tests: checkOf(count) } });
  const steps = Array.from({ length: count }, (_, at) => `s${at + 1}`).map((name) => ({
    name,
    needs: [],
    scope: [`done/${name}`],
    target: [`tests > ${name}`],
  }));
  fs.writeFileSync(path.join(project.cwd, "job.md"), `---\n${JSON.stringify({ steps })}\n---\nMake each file.\n`);
  let printed;
  const took = timed(() => {
    printed = project.andon(["run", "job.md", "--json", ...flags], { status, maxBuffer: 2 ** 26 });
  });
  return { took, run: JSON.parse(printed), home };
}

const row = (measure, goal, ours, theirs) => ({
  measure,
  goal,
  result: ours.took / theirs.took,
  unit: "x",
  detail: `${ours.took.toFixed(0)} / ${theirs.took.toFixed(0)} ms`,
});

export function jobs(dir) {
  const sleeping = (count) => runSteps(dir, count, `sleep 30; ${FINISH}`, ["--jobs", "8"]);
  return [row("eight steps of 30 s side by side / one", 1.5, sleeping(8), sleeping(1))];
}

export function steps(dir) {
  const quick = (count) => runSteps(dir, count, FINISH, ["--jobs", "2"]);
  return [row("own time for 200 steps / 20", 12, quick(200), quick(20))];
}

export function ceiling(dir) {
  const [reply, limit] = [1_000, 100_500];
  // Each agent also keeps a bill of its own, so that spend which andon missed would show.
  const replies = `while :; do sleep 1; echo >> "$HOME/bill"; echo '{"tokens": ${reply}}' >> "$ANDON_USAGE"; done`;
  const { run, home } = runSteps(dir, 8, replies, ["--jobs", "8", "--tokens", String(limit)], 1);
  const billed = fs.statSync(path.join(home, "bill")).size * reply;
  const detail = `${billed} billed and ${run.usage.tokens} recorded, of ${limit} tokens`;
  return [
    {
      measure: "replies past the ceiling, for each of eight steps",
      goal: 1,
      result: (billed - limit) / reply / 8,
      unit: "",
      detail,
    },
  ];
}
