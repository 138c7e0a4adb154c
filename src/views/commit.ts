import type { Event, Outcome } from "../core/events.ts";
import type { Tree } from "../core/reading.ts";
import { replay } from "../core/state.ts";
import { plain } from "../core/text.ts";
import { titleOf, traceOf, verdictLines } from "./trace.ts";

/** The trace is indented, so that no text in it can pass for a trailer or the start of a patch. */
export function commitMessage(
  run: string,
  events: readonly Event[],
  { tree, outcome }: { tree: Tree; outcome: Outcome },
): string {
  const state = replay(events);
  const subject = `${outcome.status === "done" ? "" : "Unfinished: "}${titleOf(state.terms)}`;
  const trace = [...traceOf(run, events), ...verdictLines(state, outcome)].map((line) => `    ${line}`.trimEnd());
  const trailers = [`Andon-Run: ${run}`, `Andon-Status: ${outcome.status} (${outcome.reason})`, `Andon-Tree: ${tree}`];
  return plain([subject, "", ...trace, "", ...trailers, ""].join("\n"));
}

/** The same message for a merged tree that was verified in its turn. */
export const withTree = (message: string, tree: Tree): string =>
  message.replace(/^Andon-Tree: \w+$/m, `Andon-Tree: ${tree}`);
