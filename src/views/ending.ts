// How a run's story closes for a person: the verdict, where the work is, and what to type next.
import { mayResume } from "../core/ending.ts";
import { rootOf, stepRun } from "../core/steps/step.ts";
import { quote } from "../core/values/quoting.ts";
import { approvalLines } from "./approval.ts";
import { stepRows } from "./steps.ts";
import type { RunView } from "./summary.ts";
import { verdictLines } from "./trace.ts";

export type Next = [command: string, purpose: string];

export function nextLines(steps: Next[]): string[] {
  const width = Math.max(...steps.map(([command]) => command.length));
  return ["next:", ...steps.map(([command, purpose]) => `  ${command.padEnd(width)}  ${purpose}`)];
}

export function endingLines(view: RunView): string[] {
  const { summary, state } = view;
  const where = !state.baseline
    ? "at the base"
    : state.phase === "steps"
      ? "in its steps"
      : `in round ${state.rounds.length + 1}`;
  const going = summary.reason === "work" ? [`waiting: work`, `  ${summary.message}`] : [`${summary.status}: ${where}`];
  const verdict = [...(state.outcome ? verdictLines(state, state.outcome) : going), ...stepRows(summary.steps ?? [])];
  const work =
    summary.branch && !summary.approval
      ? [`  The work is commit ${summary.commit?.slice(0, 7)} on branch ${summary.branch}.`]
      : [];
  const screen = summary.approval && view.proposed ? approvalLines(focusOf(view), summary.approval, view.proposed) : [];
  return [...screen, ...verdict, ...work, ...hookLines(view), ...nextLines(nextSteps(view))];
}

const INSTALL: Next = ["andon gate install claude", "or codex, gemini; then start the agent again"];
const CLAUDE_CAP = 8;

function hookLines({ hooked, summary, state }: RunView): string[] {
  if (!hooked || summary.reason !== "work") return [];
  if (hooked.length === 0)
    return [
      "  No stop hook is installed in this project. Without one, or andon's plug-in, the agent may stop unjudged.",
    ];
  const cap = `  Claude Code lets the agent go after ${CLAUDE_CAP} refusals in a row with no tool call between. CLAUDE_CODE_STOP_HOOK_BLOCK_CAP raises that.`;
  return [
    `  Ask your agent (${hooked.join(", ")}) to start.`,
    ...(hooked.includes("claude") && state.limits.stall > CLAUDE_CAP ? [cap] : []),
  ];
}

/** Resuming a parent does nothing for a step that has stopped by its own limits. */
const isStuck = ({ summary: { step, reason } }: RunView): boolean =>
  step !== undefined && reason !== "cord" && reason !== "agent-failed";

/** The run whose details matter: the step that gave this one its status, if one did. */
const focusOf = ({ summary: { run, step } }: RunView): string => (step === undefined ? run : stepRun(run, step));

export function nextSteps(view: RunView): Next[] {
  const { summary, state, events } = view;
  const { run, status, reason, branch, accepted } = summary;
  const focus = focusOf(view);
  const diff: Next = [`andon show ${run} --diff`, "read the change"];
  const accept: Next = [`andon accept ${run}`, "bring it into your branch"];
  const resume: Next = [`andon resume ${run}`, "go on from here"];
  const tell = (purpose: string): Next => [`andon tell ${run} "..."`, purpose];
  const logs: Next =
    state.rounds.length === 0 || focus !== run
      ? [`andon show ${focus}`, "see how it went"]
      : [`andon show ${run} --round ${state.rounds.length} --logs`, "read what was printed"];

  if (reason === "work") return [...(view.hooked?.length === 0 ? [INSTALL] : []), [`andon stop ${run}`, "end it"]];
  if (summary.approval?.plan !== undefined)
    return [[`andon approve ${run}`, "run these steps"], tell("turn it down, and say why")];
  if (status === "running") return [tell("steer the next round"), [`andon stop ${run}`, "end it"]];
  if (status === "interrupted") return [resume, [`andon stop ${run}`, "end it"]];
  if (reason === "approval") {
    return [
      [`andon approve ${run}`, "take these tests as the ones that decide, and go on"],
      tell("turn it down, and say why"),
      ...(state.terms.here ? [] : [[`andon open ${focus}`, "edit them yourself"] as Next]),
    ];
  }
  if (reason === "question")
    return [
      tell("answer"),
      ...(state.terms.here ? [] : [[`andon open ${focus}`, "look around in its checkout"] as Next]),
    ];
  if (status === "error") {
    return [
      reason === "contract" || !state.baseline ? ["andon run ...", "again, once that is mended"] : resume,
      ["andon doctor", "see what else is wrong"],
    ];
  }
  if (state.terms.step && status !== "stopped") return [diff, [`andon show ${rootOf(run)}`, "see the whole run"]];
  if (accepted) return [["git log -1", "it is accepted"]];
  if (status !== "stopped") {
    const aim: Next = ['andon run "a goal" --target "*a red test"', "aim at something that is red"];
    if (branch && state.terms.here) return [diff, ["git add -A && git commit", "the work is in your tree already"]];
    return branch ? [diff, accept, ...(reason === "review" ? [tell("ask for changes")] : [])] : [aim];
  }
  const keep: Next = [`andon accept ${run} --partial`, "take its work so far, unfinished"];
  const anew: Next[] = reason === "agent-failed" ? [["andon run ...", "start anew, after a change to andon.yaml"]] : [];
  const { task }: { task?: string } = events.find((event) => event.type === "started")?.contract ?? {};
  const what = task === undefined ? (state.terms.goal === undefined ? "" : '"the goal" ') : `${quote(task)} `;
  const split: Next[] = summary.hint?.includes("--plan")
    ? [[`andon run ${what}--plan`, "have it split into steps"]]
    : [];
  return [
    mayResume(state) && !isStuck(view) ? resume : tell("advise the agent, and go on"),
    ...split,
    ...anew,
    logs,
    ...(branch ? [diff, keep] : []),
  ];
}
