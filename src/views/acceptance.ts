import type { Held } from "../core/case.ts";
import { unreadTestsText } from "../core/proof.ts";
import { count } from "../core/text.ts";
import { type Next, nextLines } from "./ending.ts";
import { failureLines, named } from "./trace.ts";

export type Answer =
  | {
      status: "accepted";
      reason: "committed" | "applied" | "unchanged";
      commit: string | null;
      files: string[];
      /** Whether it was verified again, on a tree that had moved. */
      verified: boolean;
      /** The files of tests that `--yes` let through. */
      unreadTests: string[];
    }
  | { status: "refused"; reason: "unfinished"; open: string[]; waitsFor?: string }
  | { status: "refused"; reason: "conflict"; files: string[] }
  | { status: "refused"; reason: "regression"; open: string[]; cases: Held[] }
  | { status: "refused"; reason: "moved" | "edited" };

export type Acceptance = Answer & { run: string };

export function acceptanceLines(answer: Acceptance): string[] {
  const { run } = answer;
  const refused = (why: string): string => `refused: ${why}. Nothing was changed.`;
  const anew = nextLines([["andon run ...", "do the work again, on your tree as it is now"]]);
  const unread =
    answer.status === "accepted" && answer.unreadTests.length > 0
      ? [`note: ${unreadTestsText(answer.unreadTests)}`]
      : [];
  switch (answer.reason) {
    case "committed":
      return [
        `accepted: ${run} is commit ${answer.commit?.slice(0, 7)} on your branch`,
        ...named("changed", answer.files),
        ...unread,
        ...nextLines([["git show", "read it"]]),
      ];
    case "applied":
      return [
        `accepted: ${run} changed ${count(answer.files.length, "file")}. You have uncommitted work, so nothing was committed.`,
        ...named("changed", answer.files),
        ...unread,
        ...nextLines([["git diff", "read it, then commit"]]),
      ];
    case "unchanged":
      return [
        `accepted: ${run} has no change that your tree lacks`,
        ...nextLines([["andon check", "measure your tree"]]),
      ];
    case "unfinished":
      return [
        refused(`${run} is not done`),
        ...named("open", answer.open),
        ...nextLines([
          [`andon show ${run}`, "see where it stands"],
          ...(answer.waitsFor === "approval"
            ? [[`andon approve ${run}`, "approve its tests, so that it can go on"] as Next]
            : []),
          [`andon accept ${run} --partial`, "take the progress of a run that has stopped"],
        ]),
      ];
    case "conflict":
      return [refused(`${run} and your tree conflict`), ...named("file", answer.files), ...anew];
    case "regression":
      return [
        refused(`${run} is red on your tree`),
        ...answer.cases.flatMap((item) => failureLines("red", item)),
        ...anew,
      ];
    case "edited":
      return [
        refused(`you edited ${run} after its last reading`),
        ...nextLines([
          [`andon tell ${run} "..."`, "go on from your edit"],
          [`andon accept ${run} --partial`, "take the result without it"],
        ]),
      ];
    case "moved":
      return [
        refused("your tree changed while it was being verified"),
        ...nextLines([[`andon accept ${run}`, "try again"]]),
      ];
  }
}
