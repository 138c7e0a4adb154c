import { type Next, nextLines } from "../views/ending.ts";
import { healthLines, isHealthy } from "../views/health.ts";
import { runReply } from "./life.ts";
import type { Reply } from "./reply.ts";
import { inTerminal } from "./terminal.ts";

export async function demo(): Promise<Reply> {
  const view = await inTerminal((await import("../commands/demo.ts")).demo);
  const { code, lines } = runReply(view);
  const steps: Next[] = [
    [`cd ${view.dir}`, "go to the demo's project, and there:"],
    ["andon show --round 3 --prompt", "read what the agent was told"],
    ["andon accept", "take the fix"],
    ["andon init", "in a project of your own, then `andon run`"],
  ];
  const verdict = lines.slice(0, lines.indexOf("next:"));
  return { code, json: { ...view.summary, dir: view.dir }, lines: [...verdict, ...nextLines(steps)] };
}

export async function init(force: boolean): Promise<Reply> {
  const result = await inTerminal(async (caller) => (await import("../commands/init.ts")).init(caller, force));
  const isReady = isHealthy(result.findings);
  const steps: Next[] = isReady
    ? [
        ["git add andon.yaml && git commit", "read it, and keep it with the code"],
        ["andon run", "have the agent make what is red green"],
        ['andon run "a goal"', "have it write tests for something new, and then the code"],
      ]
    : [["andon doctor", "try andon.yaml again, once what failed is mended"]];
  const config = result.config.split("\n").filter((line) => line !== "" && !line.startsWith("#"));
  return {
    code: isReady ? 0 : 1,
    json: { status: isReady ? "ok" : "fail", ...result },
    lines: ["", ...config.map((line) => `    ${line}`), "", ...healthLines(result.findings), ...nextLines(steps)],
  };
}

export async function doctor(quick: boolean): Promise<Reply> {
  const { findings, hasNoChecks } = await inTerminal(async (caller) =>
    (await import("../commands/doctor.ts")).doctor(caller, quick),
  );
  const isReady = isHealthy(findings);
  const ready: Next = hasNoChecks ? ["andon init", "write the checks that a run needs"] : ["andon run", "all is ready"];
  const step: Next = isReady ? ready : ["andon doctor", "again, once what failed is mended"];
  return {
    code: isReady ? 0 : 1,
    json: { status: isReady ? "ok" : "fail", findings },
    lines: [...healthLines(findings), ...nextLines([step])],
  };
}
