// How a run's story closes for a person: the verdict, where the work is, and what to type next.
import { mayResume } from "../core/ending.ts";
import { approvalLines } from "./approval.ts";
import type { RunView } from "./summary.ts";
import { verdictLines } from "./trace.ts";

export type Next = [command: string, purpose: string];

export function nextLines(steps: Next[]): string[] {
  const width = Math.max(...steps.map(([command]) => command.length));
  return ["next:", ...steps.map(([command, purpose]) => `  ${command.padEnd(width)}  ${purpose}`)];
}

export function endingLines(view: RunView): string[] {
  const { summary, state } = view;
  const where = state.baseline ? `in round ${summary.rounds + 1}` : "at the base";
  const verdict = state.outcome ? verdictLines(state, state.outcome) : [`${summary.status}: ${where}`];
  const work =
    summary.branch && !summary.approval
      ? [`  The work is commit ${summary.commit?.slice(0, 7)} on branch ${summary.branch}.`]
      : [];
  const screen = summary.approval && state.proposed ? approvalLines(summary.run, summary.approval, state.proposed) : [];
  return [...screen, ...verdict, ...work, ...nextLines(nextSteps(view))];
}

function nextSteps({ summary, state }: RunView): Next[] {
  const { run, status, reason, branch, rounds, accepted } = summary;
  const diff: Next = [`andon show ${run} --diff`, "read the change"];
  const accept: Next = [`andon accept ${run}`, "bring it into your branch"];
  const resume: Next = [`andon resume ${run}`, "go on from here"];
  const tell = (purpose: string): Next => [`andon tell ${run} "..."`, purpose];
  const logs: Next = [`andon show ${run} --round ${rounds} --logs`, "read what was printed"];

  if (status === "running") return [tell("steer the next round"), [`andon stop ${run}`, "end it"]];
  if (status === "interrupted") return [resume, [`andon stop ${run}`, "end it"]];
  if (reason === "approval") {
    return [
      [`andon approve ${run}`, "take these tests as the ones that decide, and go on"],
      tell("turn it down, and say why"),
      [`andon open ${run}`, "edit them yourself"],
    ];
  }
  if (reason === "question") return [tell("answer"), [`andon open ${run}`, "look around in its checkout"]];
  if (status === "error") {
    return [
      reason === "contract" || !state.baseline ? ["andon run ...", "again, once that is mended"] : resume,
      ["andon doctor", "see what else is wrong"],
    ];
  }
  if (accepted) return [["git log -1", "it is accepted"]];
  if (status !== "stopped") {
    const aim: Next = ['andon run "a goal" --target "*a red test"', "aim at something that is red"];
    return branch ? [diff, accept, ...(reason === "review" ? [tell("ask for changes")] : [])] : [aim];
  }
  const keep: Next = [`andon accept ${run} --partial`, "take the progress that was kept"];
  const anew: Next[] = reason === "agent-failed" ? [["andon run ...", "start anew, after a change to andon.yaml"]] : [];
  return [
    mayResume(state) ? resume : tell("advise the agent, and go on"),
    ...anew,
    logs,
    ...(branch ? [diff, keep] : []),
  ];
}
