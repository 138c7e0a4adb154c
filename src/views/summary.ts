// What a caller sees of a run.
import type { Event, Outcome } from "../core/events.ts";
import { gatesOf } from "../core/firing.ts";
import { replay } from "../core/fold.ts";
import { type State, usageOf } from "../core/state.ts";
import { type Survey, surveyOf } from "../core/survey.ts";
import type { Usage } from "../core/usage.ts";
import type { Approval } from "./approval.ts";
import { firingsOf, titleOf } from "./trace.ts";

export type Summary = {
  run: string;
  status: Outcome["status"] | "running" | "interrupted";
  reason: Outcome["reason"] | null;
  rounds: number;
  base: string;
  /** Null until the run has first come to rest. */
  commit: string | null;
  /** Null where nothing changed. */
  branch: string | null;
  open: string[];
  flaky: string[];
  fired: string[];
  usage: Usage;
  title: string;
  started: string;
  known: string[];
  confirmed: number;
  notProved: string[];
  /** Null unless a change is done, or waits for review. */
  survey: Survey | null;
  accepted: boolean;
  message?: string;
  hint?: string;
  approval?: Approval;
};

export type RunView = { summary: Summary; state: State; events: readonly Event[] };

export function viewOf(run: string, events: readonly Event[], isLive: boolean): RunView {
  const state = replay(events);
  const { outcome, baseline, checkpoint, rounds } = state;
  const started = events.find((event) => event.type === "started");
  const committed = events.findLast((event) => event.type === "finished" && event.op === "commit");
  const summary: Summary = {
    run,
    status: outcome?.status ?? (isLive ? "running" : "interrupted"),
    reason: outcome?.reason ?? null,
    rounds: rounds.length,
    base: started?.base ?? "",
    commit: committed?.commit ?? null,
    branch: committed?.branch ?? null,
    open: (state.proposed ?? checkpoint)?.open ?? [],
    flaky: [...new Set([baseline, ...rounds].flatMap((ruling) => ruling?.flaky ?? []))],
    fired: gatesOf(
      events.flatMap((event) =>
        event.type === "ruled" ? firingsOf(event) : event.type === "refused" ? event.fired : [],
      ),
    ),
    usage: usageOf(state),
    title: titleOf(state.terms),
    started: new Date(started?.at ?? 0).toISOString(),
    known: baseline?.known ?? [],
    confirmed: checkpoint?.confirmed ?? 0,
    notProved: outcome?.notProved ?? [],
    survey: surveyOf(state, outcome) ?? null,
    accepted: events.findLast(({ type }) => type === "accepted" || type === "reopened")?.type === "accepted",
    message: outcome?.message,
    hint: outcome?.hint,
  };
  return { summary, state, events };
}
