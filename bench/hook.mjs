import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { makeProject } from "./support/project.mjs";
import { ratio, timed } from "./support/timing.mjs";

const RIVAL = "cc-safety-net";
const LINE = "git status --short && npm test 2>&1 | tail -20";

const change = (after) => ({ file: "src/a.js", before: "", after });

/** Three in five are for commands, one for paths, and one for added lines. */
function gate(n) {
  const matcher = [
    { path: [`frozen${n}/**`], red: [`frozen${n}/a`], green: ["src/a"] },
    { added: `legacy${n}\\(`, red: [change(`legacy${n}()`)], green: [change("fresh()")] },
  ][n % 5] ?? {
    command: { program: "npm", args: ["run", `ship${n}`] },
    red: [`npm run ship${n}`],
    green: ["npm test"],
  };
  return {
    incident: { date: "2026-03-02", what: `Mistake ${n} was made`, cost: "an hour" },
    instead: "Ask.",
    ...matcher,
  };
}

function hookWith(home, gates) {
  const { cwd, run, andon } = makeProject(home, { checks: { tests: "npm test" } });
  fs.mkdirSync(path.join(cwd, ".andon/gates"), { recursive: true });
  for (let n = 0; n < gates; n++) fs.writeFileSync(path.join(cwd, `.andon/gates/g${n}.yaml`), JSON.stringify(gate(n)));
  const payload = (tool_name, tool_input) => ({
    input: JSON.stringify({ session_id: "s", cwd, hook_event_name: "PreToolUse", tool_name, tool_input }),
  });
  const ours = (given) => andon(["hook", "claude"], given);
  const shell = (command) => payload("Bash", { command });
  if (!ours(shell(`npm run ship${gates - 1}`)).includes("deny")) throw new Error("The last gate does not guard.");
  const silently = (call, given) => () =>
    timed(() => {
      if (call(given) !== "") throw new Error("A harmless call got an answer.");
    });
  return { run, ours, shell, payload, silently, bare: () => timed(() => run(process.execPath, ["-e", "0"])) };
}

export async function hook(dir) {
  execFileSync("npm", ["install", "--silent", "--ignore-scripts", "--prefix", dir, RIVAL]);
  const { version } = JSON.parse(fs.readFileSync(path.join(dir, "node_modules", RIVAL, "package.json"), "utf8"));
  const [few, many] = [50, 500].map((gates) => hookWith(path.join(dir, String(gates)), gates));
  const theirs = (given) =>
    few.run(process.execPath, [path.join(dir, "node_modules/.bin", RIVAL), "hook", "--claude-code"], given);
  if (!theirs(few.shell("git reset --hard")).includes("deny")) throw new Error(`${RIVAL} does not guard.`);
  const row = (measure, goal, { ours, shell, silently }, yardstick) =>
    ratio({ measure, goal, turns: 41, subject: silently(ours, shell(LINE)), yardstick });
  return [
    await row("a hook call with 50 gates / node -e 0", 1.5, few, few.bare),
    await row(`a hook call with 50 gates / ${RIVAL} ${version}`, 1, few, few.silently(theirs, few.shell(LINE))),
    await row("a hook call with 500 gates / node -e 0", 2, many, many.bare),
  ];
}
