// Done means that the checks passed, not that they are the right ones. This lists what a verdict did not prove.
import { type Held, idsOf, isPlaceholder, isRed } from "../case.ts";
import { overriddenLines } from "../gates/override.ts";
import { publicCase, publicId } from "../held-out.ts";
import type { Inspection } from "../inspection.ts";
import { flakesOf, type State } from "../state.ts";
import { count, oneLine } from "../values/text.ts";
import type { Survey } from "./survey.ts";

const NAMED = 3;
export const MOST_FILES = 20;

export function listed(ids: string[], noun: string, why: string, most = NAMED): string[] {
  if (ids.length === 0) return [];
  const names = ids.slice(0, most).map((id) => oneLine(id, 100));
  return [`${count(ids.length, noun)} ${why}: ${names.join(", ")}${ids.length > most ? ", …" : ""}`];
}

export const unreadTestsText = (files: string[]): string =>
  `nobody has read the tests that decided this: the agent wrote them, and --yes approved them (${oneLine(files.join(", "), 200)})`;

export const unreadLines = (unread: Inspection["unread"]): string[] =>
  listed(
    unread.map(({ file, why }) => `${file} (${why})`),
    "changed file",
    "that the gates could not read whole",
    MOST_FILES,
  );

/** At a tool call. Code that is half edited often does not parse, which is no news. */
export const oversizeLines = (unread: Inspection["unread"]): string[] =>
  unreadLines(unread.filter(({ why }) => why.startsWith("over ")));

/** A known failure that could get worse unseen. */
export const isUnguarded = (item: Held): boolean => isPlaceholder(item) || (item.id === item.check && !item.lines);

const MOST_PLACES = 5;

/** What the survey of a change leaves in doubt. */
export function notProvedIn({ untested, unmeasured, literals, gaps }: Survey): string[] {
  const places = (untested ?? []).flatMap(({ file, lines }) =>
    lines.map(([from, to]) => `${file}:${from === to ? from : `${from}-${to}`}`),
  );
  const echoes = literals.map(({ literal, file, line }) => `${oneLine(literal, 40)} at ${file}:${line}`);
  return [
    ...listed(places, "changed place", "that no test ran", MOST_PLACES),
    ...listed(unmeasured, "changed file", "that the coverage does not mention"),
    ...listed(echoes, "literal", "from the tests in new source, perhaps hard-coded"),
    ...gaps.slice(0, MOST_PLACES).map((gap) => oneLine(gap, 400)),
    ...(gaps.length > MOST_PLACES ? [`and ${count(gaps.length - MOST_PLACES, "more gap")} in the survey`] : []),
  ];
}

function unwalled({ checks }: State["terms"], why: string | undefined): string[] {
  if (why === undefined) return [];
  const risk = checks.some(({ hidden }) => hidden)
    ? "that the held-out tests stayed secret: the agent could read them, and change your files, tools and this record"
    : "that the agent left your files, tools and this record alone";
  return [`${risk}. There was no sandbox: ${why}`];
}

const unseenCalls = (rounds: number[] = []): string[] =>
  rounds.length === 0
    ? []
    : [
        `that no command broke a gate. The agent used tools for which its hooks never ran in round ${rounds.join(", ")}, so the gates saw only what those left in its files`,
      ];

/** What passes and says nothing, what only a model has judged, and what nothing measures. */
export function specDoubts(cases: readonly Held[]): string[] {
  const vacuous = cases.filter(({ status, vacuous }) => status === "pass" && vacuous !== undefined);
  const of = (kind: Held["basis"]): string[] => idsOf(cases.filter(({ basis }) => basis === kind));
  return [
    ...vacuous.slice(0, MOST_FILES).map(({ id, vacuous: why }) => oneLine(`${id} passes, but ${why}`, 300)),
    ...(vacuous.length > MOST_FILES ? [`and ${count(vacuous.length - MOST_FILES, "more case")} like that`] : []),
    ...listed(of("judged"), "case", "judged by a model"),
    ...new Set(cases.flatMap(({ note }) => (note === undefined ? [] : [oneLine(note, 600)]))),
    ...listed(of("prose"), "case", "in prose, which nothing measures"),
  ];
}

/** What the way of a run leaves in doubt, whatever its tree. */
export function conductDoubts({ unhooked, notes, steps }: State): string[] {
  const noted = (test: (note: State["notes"][number]) => boolean): string[] =>
    notes.filter(test).map(({ text }) => `"${text}"`);
  return [
    ...unseenCalls(unhooked),
    ...listed(
      noted(({ assumed }) => assumed === true),
      "answer",
      "assumed by the agent",
    ),
    ...listed(
      noted(({ assumed, heard, refusal }) => !assumed && heard && !refusal),
      "note",
      "from a person, which no check decides",
    ),
    ...listed(
      noted(({ assumed, heard, forSteps }) => !assumed && !heard && !forSteps),
      "note",
      "that never reached the agent",
    ),
    ...listed(
      steps.flatMap(({ stage, report }) => (stage === "merged" ? [] : (report?.unbent ?? []))),
      "harness file",
      "still as a merged step changed it, which hid a failure",
    ),
    ...steps.flatMap(({ name, report }) => report?.doubts.map((doubt) => `${doubt} (step ${name})`) ?? []),
  ];
}

/** Held-out cases go unnamed, since these lines enter the commit. */
export function notProved(state: State): string[] {
  const { terms, checkpoint, rounds, approvals, noSandbox } = state;
  const told = (ids: string[]): string[] => ids.map((id) => publicId(terms, id));
  const where = (test: (item: Held) => boolean): string[] => told(idsOf(checkpoint?.cases.filter(test) ?? []));
  const { unread = [], fired = [] } = rounds.findLast(({ tree }) => tree === checkpoint?.tree) ?? {};
  const isKnown = (item: Held): boolean => item.role === "known" && isRed(item);
  return [
    ...(state.doubts ?? []),
    ...approvals.filter(({ by }) => by === "yes").map(({ files }) => unreadTestsText(files)),
    ...unwalled(terms, noSandbox),
    ...overriddenLines(fired),
    ...listed(told(approvals.flatMap(({ dropped }) => dropped)), "case", "dropped with a person's approval"),
    ...unreadLines(unread),
    ...listed(
      where((item) => isKnown(item) && !isUnguarded(item)),
      "known failure",
      "still red",
    ),
    ...listed(
      where((item) => isKnown(item) && isUnguarded(item)),
      "known failure",
      "still red, and unguarded",
    ),
    ...listed(
      where(({ status, basis }) => status === "skip" && !basis),
      "case",
      "skipped",
    ),
    ...specDoubts((checkpoint?.cases ?? []).map((item) => publicCase(terms, item))),
    ...listed(told(flakesOf(state)), "case", "flaky"),
    ...conductDoubts(state),
  ];
}
