// Done means that the checks passed, not that they are the right ones. This lists what a verdict did not prove.
import { type Held, idsOf, isPlaceholder, isRed } from "./case.ts";
import type { State } from "./state.ts";
import { count, oneLine } from "./text.ts";

const NAMED = 3;

function listed(ids: string[], noun: string, why: string): string[] {
  if (ids.length === 0) return [];
  const names = ids.slice(0, NAMED).map((id) => oneLine(id, 100));
  return [`${count(ids.length, noun)} ${why}: ${names.join(", ")}${ids.length > NAMED ? ", …" : ""}`];
}

export function notProved({ checkpoint, baseline, rounds, notes }: State): string[] {
  const where = (test: (item: Held) => boolean): string[] => idsOf(checkpoint?.cases.filter(test) ?? []);
  const isKnown = (item: Held): boolean => item.role === "known" && isRed(item);
  const isUnguarded = (item: Held): boolean => isPlaceholder(item) || (item.id === item.check && !item.lines);
  const flaky = new Set([baseline, ...rounds].flatMap((ruling) => ruling?.flaky ?? []));
  const noted = (test: (note: State["notes"][number]) => boolean): string[] =>
    notes.filter(test).map(({ text }) => `"${text}"`);
  return [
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
      where(({ status }) => status === "skip"),
      "case",
      "skipped",
    ),
    ...listed([...flaky], "case", "flaky"),
    ...listed(
      noted(({ assumed }) => assumed === true),
      "answer",
      "assumed by the agent",
    ),
    ...listed(
      noted(({ assumed, heard }) => !assumed && heard),
      "note",
      "from a person, which no check decides",
    ),
    ...listed(
      noted(({ assumed, heard }) => !assumed && !heard),
      "note",
      "that never reached the agent",
    ),
  ];
}
