// A run's life, from `run` to `accept`.
import fs from "node:fs";
import { type Command, Option } from "commander";
import { AndonError } from "../../core/error.ts";
import { type Answer, collect, countingNumber, type Declare, type Face, RUN } from "./declare.ts";
import { refuseLoneReason, wheel } from "./factory.ts";

const life = (): Promise<typeof import("../life.ts")> => import("../life.ts");

const LIMITS = { rounds: "<n>", time: "<duration>", tokens: "<amount>", cost: "<usd>" };

/** Words without quotes arrive as too many arguments. */
function needsQuotes(command: Command): void {
  if (command.args.length <= command.registeredArguments.length) return;
  const hint = `Put the words in quotes: andon ${command.name()} "..."`;
  throw new AndonError("usage", `\`andon ${command.name()}\` got ${command.args.length} arguments.`, hint);
}

const areFiles = (args: string[]): boolean =>
  args.every((arg) => /\.(?:md|markdown)$/i.test(arg) || fs.existsSync(arg));

function refuseNameWithAll(name: string | undefined): void {
  if (name !== undefined)
    throw new AndonError("usage", "--all is for the whole line.", "Leave out the name, or --all.");
}

export function addLife(command: Declare, answer: Answer, face: Face): void {
  const run = command("run", "drive the agent until the checks are green, or a brake stops it", [
    "run",
    'run "An empty cart is labelled empty"',
    'run "Totals must count quantities" --target "*total*"',
    "run tasks/cart.md --cost 2 --time 20m",
    "run tasks/shop.md --plan --jobs 3",
    "run tasks/*.md --jobs 3 --cost 20",
    "run --here",
  ])
    .argument("[task]", "a goal in quotes, or task files, which share one budget; without one, make the checks green")
    .allowExcessArguments()
    .hook("preAction", (command) => (areFiles(command.args) ? undefined : needsQuotes(command)))
    .option("--target <pattern>", "cases that must turn green; * matches any text; may be repeated", collect)
    .option("--yes", "go on with the agent's new tests without reading them; never with a changed test")
    .option("--no-tests-first", "for a goal with no target: write no tests first, and end waiting for your review")
    .option("--plan", "have the agent split the task into checked steps first, which you approve")
    .option(
      "--jobs <n>",
      "how many steps, or of several task files how many tasks, run side by side; 1 by default",
      countingNumber,
    )
    .option("--here", "let the agent that already works in this tree do it, through its stop hook or MCP");
  run.option("--issue <n>", "take the goal from this issue of the repository's tracker", countingNumber);
  for (const [limit, value] of Object.entries(LIMITS))
    run.option(`--${limit} ${value}`, `set limits.${limit} for this run`);
  run.action(async (task, { target, yes, testsFirst, plan, jobs, here, issue, ...limits }) => {
    const request = { task, target, yes, testsFirst, plan, jobs, here, limits };
    if (issue === undefined && run.args.length > 1)
      return answer(await (await import("../factory/night.ts")).runNight(run.args, request));
    if (issue !== undefined) return answer(await (await import("../factory/issue.ts")).runIssue(issue, request));
    await answer(await (await life()).run(request));
  });

  command("resume", "go on with a run that was interrupted or stopped", [
    "resume",
    "resume brisk-otter",
    "resume --cost 10",
    "resume --all",
  ])
    .argument(...RUN)
    .option("--all", "start the line again after `andon stop --all`")
    .addOption(new Option("--time <duration>", "give the latest night that much more time").conflicts("all"))
    .addOption(new Option("--tokens <amount>", "give it that many more tokens").conflicts("all"))
    .addOption(new Option("--cost <usd>", "give it that much more to spend").conflicts("all"))
    .action(async (name, { all, ...more }) => {
      if (!all) return answer(await (await life()).resume(name, more));
      refuseNameWithAll(name);
      await answer(await (await wheel()).resumeAll());
    });

  command("tell", "answer a question, turn down a harness, steer a live run, or reopen one that has ended", [
    'tell "Use whole cents."',
    'tell brisk-otter "Leave the parser alone."',
  ])
    .usage("[options] [run] <text>")
    .argument("[run]", "a run's name; leave it out for the latest")
    .argument("[text]", "what the agent should know, in quotes")
    .allowExcessArguments()
    .hook("preAction", needsQuotes)
    .action(async (first, second) => {
      const text = second ?? first;
      if (text === undefined)
        throw new AndonError("usage", "There is nothing to tell.", 'Say it in quotes: andon tell "..."');
      await answer(await (await life()).tell(second === undefined ? undefined : first, text));
    });

  command("approve", "take the new tests, the changed harness or the plan that a run waits with, and go on", [
    "approve",
    "approve brisk-otter",
  ])
    .argument(...RUN)
    .action(async (name) => answer(await (await life()).approve(name)));

  command("stop", "end a run cleanly, keeping its progress", [
    "stop",
    "stop brisk-otter",
    'stop --all --reason "release freeze"',
  ])
    .argument(RUN[0], "a run's name; the default is the latest that is running")
    .option("--all", "end every run, and let the factory start none until `andon resume --all`")
    .option("--reason <text>", "with --all: why, for whoever finds the line stopped")
    .action(async (name, { all, reason }) => {
      if (!all) refuseLoneReason(reason, "--all");
      else refuseNameWithAll(name);
      await answer(await (all ? (await wheel()).stopAll(reason) : (await life()).stop(name)));
    });

  command("open", "start a shell in a run's checkout; with --json, only say where it is", ["open", "open brisk-otter"])
    .argument(...RUN)
    .action(async (name) => answer(await (await life()).open(name, face.isJson())));

  command("accept", "bring a run's result into your tree, verified again if that has moved", [
    "accept",
    "accept brisk-otter --partial",
    "accept brisk-otter calm-heron",
    "accept --pr",
  ])
    .argument("[runs...]", "runs by name, each verified on the one before; the default is the latest")
    .option("--partial", "take an unfinished run's work, up to its last kept round")
    .option("--keep-checks", "add the task's own checks to andon.yaml, so that later runs must keep them green")
    .option("--all", "take every result that is done and not yet accepted, the oldest first")
    .option("--pr", "open a pull request for it, and leave your tree as it is")
    .action(async (names, { pr, all, ...flags }) => {
      if (pr) return answer(await (await import("../factory/pr.ts")).acceptAsPr(names, all === true, flags));
      if (all || names.length !== 1)
        return answer(await (await import("../factory/accept.ts")).acceptSeveral(names, all === true, flags));
      await answer(await (await import("../accept.ts")).accept(names[0], flags));
    });
}
