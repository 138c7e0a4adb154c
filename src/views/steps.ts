// A parent's steps, for a caller and in the trace.
import type { Outcome, StepEvent } from "../core/events.ts";
import type { State } from "../core/state.ts";
import { isFinished, type StepState, spendKey, stepRun } from "../core/steps/step.ts";
import type { Usage } from "../core/usage.ts";
import { spend } from "../core/values/quantities.ts";
import { count, oneLine } from "../core/values/text.ts";

export type StepSummary = {
  name: string;
  /** The step's own run, which exists once it has started. */
  run: string;
  status: Outcome["status"] | "pending" | "running" | "interrupted";
  reason: Outcome["reason"] | null;
  rounds: number;
  usage: Usage;
};

type Standing = Pick<StepSummary, "status" | "reason">;

/** `going` is how the parent stands while it has no outcome. */
export const stepSummaries = (run: string, { steps, spent, outcome }: State, going: Standing): StepSummary[] =>
  steps.map((step) => ({
    name: step.name,
    run: stepRun(run, step.name),
    ...standingOf(step, outcome ? { status: "interrupted", reason: null } : going, outcome !== undefined),
    rounds: step.report?.rounds ?? 0,
    usage: spent[spendKey(step.name)] ?? {},
  }));

/** A step is done only once it is merged. */
function standingOf({ stage, report }: StepState, going: Standing, isAtRest: boolean): Standing {
  const ended = report && { status: report.outcome.status, reason: report.outcome.reason };
  if (ended && (stage === "merged" || stage === "held")) return ended;
  if (stage !== "ready") return going;
  return ended && isAtRest && !isFinished(report.outcome) ? ended : { status: "pending", reason: null };
}

export function stepLines(run: string, event: StepEvent, { steps, spent }: State): string[] {
  const lead = `step ${oneLine(event.step, 60)}:`;
  const { report } = steps.find(({ name }) => name === event.step) ?? {};
  const cost = [count(report?.rounds ?? 0, "round"), ...spend(spent[spendKey(event.step)] ?? {})].join(", ");
  switch (event.type) {
    case "spawned":
      // One that has run before says itself whether it goes on.
      return report ? [] : [`${lead} starts, as ${stepRun(run, event.step)}`];
    case "returned": {
      const { status, reason } = event.report.outcome;
      const where = status === "waiting" ? `; see \`andon show ${stepRun(run, event.step)}\`` : "";
      return isFinished(event.report.outcome) ? [] : [`${lead} ${status}: ${reason} (${cost})${where}`];
    }
    case "merging":
      return [`${lead} is judged again, with the steps that are merged`];
    case "bounced":
      return [`${lead} does not hold with them, and goes back to its agent`];
    case "merged":
      return [`${lead} done and merged; ${event.open.length} red, ${event.passed} green (${cost})`];
    case "woken":
      return [];
  }
}

export const stepRows = (steps: readonly StepSummary[]): string[] =>
  steps.every(({ status }) => status === "done")
    ? []
    : steps.map(
        ({ name, status, reason }) => `  step    ${oneLine(name, 60)}: ${status}${reason ? ` (${reason})` : ""}`,
      );
