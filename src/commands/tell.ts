import { renewed } from "../core/brakes.ts";
import { AndonError } from "../core/error.ts";
import type { Seen } from "../core/seen.ts";
import { plain } from "../core/values/text.ts";
import { siteOf } from "../loop/site.ts";
import type { RunView } from "../views/summary.ts";
import type { Caller } from "./shared/caller.ts";
import { assertAgent, goOn, tellSteps, waitersIn } from "./shared/family.ts";
import { report, take } from "./shared/holding.ts";
import { asPerson } from "./shared/person.ts";
import { contractOf, view, waiterIn, withRun } from "./shared/records.ts";

export const LONGEST_NOTE = 10_000;

/** Answers a question, steers a live run's next round, or reopens a run that has ended. */
export const tell = async (caller: Caller, which: string | undefined, words: string, seen?: Seen): Promise<RunView> =>
  withRun(await asPerson(caller.cwd, "tell"), which, async (records, asked) => {
    const name = waiterIn(records, asked);
    if (words.trim() === "" || (which === undefined && records.ledger.has(words))) {
      throw new AndonError("usage", "There is nothing to tell.", 'Put it in quotes: andon tell "Use whole cents."');
    }
    if (words.length > LONGEST_NOTE) {
      throw new AndonError("usage", `A note may have ${LONGEST_NOTE} characters.`, "Start a new run with a task file.");
    }
    const text = siteOf(records.repo, contractOf(view(records, name))).mask(plain(words.trim()));

    assertAgent(caller, records, name);
    const unlock = await take(records, name, seen);
    tellSteps(records, name, text);
    if (!unlock) {
      report(records, name, { type: "told", text });
      caller.say(`The run ${name} has it for its next round.`);
      for (const step of waitersIn(records, name))
        caller.say(`The step ${step} still waits. To answer it: andon tell ${step} "..."`);
      return view(records, name);
    }
    return goOn(caller, records, { name, unlock }, (run) => {
      run.record({ type: "told", text });
      if (run.state.outcome) run.record({ type: "reopened", limits: renewed(run.state) });
    });
  });
