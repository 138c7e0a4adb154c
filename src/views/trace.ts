// A run as a stack trace: the same lines serve live progress, `andon show` and the commit message.
import type { Held } from "../core/case.ts";
import type { Baseline, Event, Outcome, Ruled } from "../core/events.ts";
import { fold, replay } from "../core/fold.ts";
import type { Firing } from "../core/gates/firing.ts";
import { surveyOf } from "../core/proof/survey.ts";
import { openIn, roundsOf, type State, spendByRung, usageOf } from "../core/state.ts";
import { ladderOf, type Terms } from "../core/terms.ts";
import { sumUsage, type Usage } from "../core/usage.ts";
import { duration, limitsText, spend } from "../core/values/quantities.ts";
import { count, oneLine } from "../core/values/text.ts";
import { proofText } from "./count.ts";
import { evidenceText } from "./firing.ts";
import { radiusLines } from "./radius.ts";
import { stepLines } from "./steps.ts";
import { endText, MEANINGS } from "./words.ts";

const [WIDTH, MOST_NAMED] = [160, 10];

/** A label in the margin, and text that cannot leave its line. */
export const row = (label: string, text: string): string => `  ${label.padEnd(8)}${oneLine(text, WIDTH)}`;

export const titleOf = ({ goal, target }: Terms): string => {
  const line = goal?.split("\n").find((text) => text.trim() !== "");
  return oneLine(line?.replace(/^#+ /, "") ?? `Make ${target.length > 0 ? target.join(", ") : "the checks"} green`, 72);
};

/** Turns a run's events, given in order, into lines. */
export class Tracer {
  private readonly run: string;
  private state: State | undefined;
  private lastRuling = 0;
  private spent: Record<string, Usage> = {};

  constructor(run: string) {
    this.run = run;
  }

  lines(event: Event): string[] {
    const before = this.state;
    // The lists of cases are not needed here, and a long run would hold them all.
    const light = "cases" in event ? { ...event, cases: [] } : event;
    const state = before ? fold(before, light) : replay([light]);
    this.state = state;
    switch (event.type) {
      case "started":
        return [`run ${this.run} on ${event.base.slice(0, 7)}: ${titleOf(event.terms)}`];
      case "spent":
        this.spent[event.key] = event.total;
        return [];
      case "baseline":
        this.lastRuling = event.clock;
        return baseLines(event, state.terms.step !== undefined);
      case "ruled": {
        const cost = [duration(event.clock - this.lastRuling), ...spend(sumUsage(Object.values(this.spent)))];
        [this.lastRuling, this.spent] = [event.clock, {}];
        return roundLines(event, state, cost, before?.turn?.again === true);
      }
      case "spawned":
      case "returned":
      case "merging":
      case "bounced":
      case "merged":
        [this.lastRuling, this.spent] = [event.clock, {}];
        return stepLines(this.run, event, state);
      case "rebased":
        this.lastRuling = event.clock;
        if (event.harness === undefined) return ["its approved tests conflict with another step's, so it starts anew"];
        return [
          event.tree === before?.base && event.audit
            ? "read once more, without the tests that earlier steps added or changed"
            : `merged with the steps done meanwhile, on ${event.base.slice(0, 7)}`,
          ...named("clash", event.conflicts?.files ?? []),
        ];
      case "ordered":
        if (event.action.op !== "sleep" || !before?.turn) return [];
        return [`waiting ${duration(event.action.until - event.at)}: ${endText(before.turn.end, WIDTH)}`];
      case "climbed":
        return [`no progress: ${ladderOf(state.terms, state.phase)[event.rung]} takes over from the checkpoint`];
      case "noticed":
        return [`note: ${oneLine(event.text, 2 * WIDTH)}`];
      case "refused":
        return event.fired.map(({ gate, evidence: [first] }) =>
          oneLine(`refused a tool call: ${gate}${first ? `: ${evidenceText(first)}` : ""}`, WIDTH),
        );
      case "unhooked":
        return ["note: the agent used tools without asking the gates. Are hooks switched off in its settings?"];
      case "told":
        return [`told: ${oneLine(event.text, WIDTH)}`];
      case "cord":
        return [state.cord === "now" ? "stopping" : "stopping once this round's work is read"];
      case "approved":
        if (before?.phase === "plan") return [`approved: the plan has ${count(state.steps.length, "step")}`];
        return [
          event.by === "yes" ? "the new tests are pinned unread, by --yes" : "approved: the new harness is pinned",
        ];
      case "edited":
        return [state.terms.here ? "the files changed before they were judged" : "a person changed the files"];
      case "reopened":
        if (before?.outcome?.reason === "approval" && limitsText(before.limits) === limitsText(event.limits)) return [];
        return [`reopened after ${before?.outcome?.reason}; the limits are ${limitsText(event.limits)}`];
      case "accepted":
        return [event.commit ? `accepted as ${event.commit.slice(0, 7)}` : "accepted into the working tree"];
      default:
        return [];
    }
  }
}

export function traceOf(run: string, events: readonly Event[]): string[] {
  const tracer = new Tracer(run);
  return events.flatMap((event) => tracer.lines(event));
}

export function named(label: string, ids: string[]): string[] {
  const more = ids.length - MOST_NAMED;
  return [
    ...ids.slice(0, MOST_NAMED).map((id) => row(label, id)),
    ...(more > 0 ? [row(label, `and ${more} more`)] : []),
  ];
}

/** A long id does not crowd out the place. */
export const caseRow = (label: string, id: string, place: string | undefined): string =>
  place ? `${row(label, id)} (${oneLine(place, WIDTH)})` : row(label, id);

export const failureLines = (label: string, { id, place, message }: Held): string[] => [
  caseRow(label, id, place),
  ...(message ? [row("", gist(message))] : []),
];

/** A message without its stack. Where a command's output follows the cause, its end says most. */
export function gist(message: string): string {
  const lines = message.split("\n").filter((line) => line.trim() !== "" && !/^\s+at /.test(line));
  // A runner that quotes the test's source after the error has said all in its first line.
  if (lines.slice(1).some((line) => /^(?:>|E) {3,}/.test(line))) return lines[0] ?? "";
  return (
    /^The (?:command|report) /.test(message) && lines.length > 3 ? [lines[0], "…", ...lines.slice(-2)] : lines
  ).join(" ");
}

function baseLines({ shown, open, known, flaky, passed, took, limits }: Baseline, isStep: boolean): string[] {
  return [
    `base: ${open.length + known.length} red, ${passed} green (${duration(took)} a reading)`,
    ...shown.flatMap((item) => failureLines("target", item)),
    ...(open.length > shown.length ? [row("target", `and ${open.length - shown.length} more`)] : []),
    // The whole has named them, and each step would do so again.
    ...(isStep && known.length > 0
      ? [row("known", `${known.length} red, not asked of this step`)]
      : named("known", known)),
    ...named("flaky", flaky),
    row("limits", limitsText(limits)),
  ];
}

export const firingsOf = ({ restored, fired }: Ruled): Firing[] => [
  ...restored.flatMap((step) => step.fired),
  ...fired,
];

const firingRows = ({ gate, tier, evidence, overridden }: Firing): string[] =>
  evidence
    .slice(0, 3)
    .map((piece) =>
      row(
        tier === "warn" ? "warned" : "gate",
        `${gate}${overridden === undefined ? "" : ", overridden"}: ${evidenceText(piece)}`,
      ),
    );

/** What became of the round that `state` has just folded. */
export function rulingText(ruled: Ruled, { rounds, terms }: State): string {
  const { verdict, progress, confirmed } = ruled;
  const { changed, phase } = rounds.at(-1) ?? {};
  if (ruled.plan) return verdict === "proposed" ? "a plan is drafted" : "the plan is refused";
  const idle = ruled.restored.length > 0 ? `its change is ${terms.here ? "refused" : "undone"}` : "no change";
  const futile = phase === "tests" ? "no new test is red" : "kept, no progress";
  return {
    green: confirmed > 0 ? `green, and ${count(confirmed, "repeat")} agreed` : "green",
    kept: phase === "steps" ? "not green" : changed ? (progress ? "kept" : futile) : idle,
    proposed: phase === "tests" ? "new tests are red" : "the harness is changed",
    regressed: ruled.next === ruled.tree ? "not kept, it broke something" : "not kept, back to the checkpoint",
  }[verdict];
}

function roundLines(ruled: Ruled, state: State, cost: string[], isAgain: boolean): string[] {
  const { rounds, rung, terms } = state;
  const { round, verdict, open, broke, shown, fixed, flaky, passed } = ruled;
  const { end, asked, phase = "code" } = rounds.at(-1) ?? {};
  const broken = new Set(broke);
  const red = new Set([...broke, ...open]).size - ruled.hidden;
  const undone = terms.here ? "refused" : "undone";
  const who = phase !== "steps" && (terms.ladder.length > 1 || terms.ladders) ? [ladderOf(terms, phase)[rung]] : [];
  const title = phase === "steps" && !isAgain ? "the whole" : `round ${round}${isAgain ? ", again" : ""}`;
  const story = !isAgain && end && endText(end, WIDTH - 20).replace(/^the agent /, "");
  // The base's count has the known failures in it, so a smaller one here would read as progress.
  const besides = state.baseline?.known.length ? " besides known failures" : "";
  const hidden = ruled.hidden > 0 ? `, ${ruled.hidden} hidden` : "";
  // A plan changes no file, so it has no cases to count.
  const counts = ruled.plan ? "" : `; ${red} red${besides}${hidden}, ${passed} green`;
  return [
    `${title}: ${rulingText(ruled, state)}${counts} (${[...who, ...cost].join(", ")})`,
    ...(story ? [row("agent", story)] : []),
    ...ruled.restored.flatMap(({ files, fired }) => [
      ...fired.flatMap(firingRows),
      row(undone, `${files.join(", ")}${fired.length === 0 ? " (only tests are kept in this phase)" : ""}`),
    ]),
    ...ruled.fired.flatMap(firingRows),
    ...named("refused", ruled.plan?.faults ?? []),
    ...named("fixed", fixed),
    ...shown.flatMap((item) => failureLines(broken.has(item.id) ? "broke" : "red", item)),
    ...(!ruled.plan && red > shown.length ? [row("red", `and ${red - shown.length} more`)] : []),
    ...named("flaky", flaky),
    ...(asked && verdict !== "proposed" ? [row("asked", asked.question)] : []),
    ...(asked?.default === undefined ? [] : [row("assumed", asked.default)]),
  ];
}

function rungRows(state: State): string[] {
  const rungs = spendByRung(state);
  return rungs.length < 2
    ? []
    : rungs.map(({ agent, turns, usage }) =>
        row("agent", `${agent}: ${[count(turns, "turn"), ...spend(usage)].join(", ")}`),
      );
}

/** The verdict, with what it did not prove. */
export function verdictLines(state: State, outcome: Outcome, nameOf = (id: string): string => id): string[] {
  const { status, reason, message, hint, notProved = [] } = outcome;
  const radius = surveyOf(state, outcome)?.radius;
  const cost = [count(roundsOf(state), "round"), duration(state.clock), ...spend(usageOf(state))].join(", ");
  const repeats =
    reason === "verified" ? ` The green reading was repeated ${count(state.checkpoint?.confirmed ?? 0, "time")}.` : "";
  const text = message ?? `${MEANINGS[reason]}${repeats}`;
  return [
    `${status}: ${reason}${outcome.step === undefined ? "" : `, in the step ${oneLine(outcome.step, 60)}`} (${cost})`,
    ...[...text.split("\n"), ...(hint ? [hint] : [])].map((line) => `  ${line}`.trimEnd()),
    ...(status === "stopped" && reason !== "agent-failed" ? named("open", openIn(state).map(nameOf)) : []),
    ...rungRows(state),
    ...(state.proof && state.checkpoint && status !== "error" && !state.proposed
      ? [`  ${proofText(state.proof)}`]
      : []),
    ...(radius ? radiusLines(radius).map((line) => `  ${line}`) : []),
    ...(status === "error" ? [] : notProved.map((line) => `  not proved: ${line}`)),
  ];
}
