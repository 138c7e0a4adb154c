import type { Event, Outcome } from "../core/events.ts";
import { replay } from "../core/fold.ts";
import { publicCase, publicId } from "../core/held-out.ts";
import type { Tree } from "../core/reading.ts";
import { isFinished } from "../core/steps/step.ts";
import type { Terms } from "../core/terms.ts";
import { plain } from "../core/values/text.ts";
import { titleOf, traceOf, verdictLines } from "./trace.ts";

/** The trace is indented, so that no text in it can pass for a trailer or the start of a patch. */
export function commitMessage(
  run: string,
  record: readonly Event[],
  { tree, outcome }: { tree: Tree; outcome: Outcome },
): string {
  const { terms } = replay(record.slice(0, 1));
  const events = record.map((event) => concealed(terms, event));
  const state = replay(events);
  const subject = `${isFinished(outcome) ? "" : "Unfinished: "}${titleOf(state.terms)}`;
  const trace = [...traceOf(run, events), ...verdictLines(state, outcome)].map((line) => `    ${line}`.trimEnd());
  const trailers = [`Andon-Run: ${run}`, `Andon-Status: ${outcome.status} (${outcome.reason})`, `Andon-Tree: ${tree}`];
  return plain([subject, "", ...trace, "", ...trailers, ""].join("\n"));
}

/** The agent can read git objects, and a run may go on after its commit. */
function concealed(terms: Terms, event: Event): Event {
  if (event.type !== "baseline" && event.type !== "ruled" && event.type !== "merged") return event;
  const told = (ids: string[]): string[] => ids.map((id) => publicId(terms, id));
  const shared = {
    open: told(event.open),
    flaky: told(event.flaky),
    shown: event.shown.map((item) => publicCase(terms, item)),
  };
  if (event.type === "merged") return { ...event, ...shared };
  return event.type === "baseline"
    ? { ...event, ...shared, known: told(event.known) }
    : { ...event, ...shared, fixed: told(event.fixed), broke: told(event.broke) };
}

/** The same message for a merged tree that was verified in its turn. */
export const withTree = (message: string, tree: Tree): string =>
  message.replace(/^Andon-Tree: \w+$/m, `Andon-Tree: ${tree}`);
