import { type Held, isPlaceholder } from "../core/case.ts";
import { unreadTestsText } from "../core/proof/proof.ts";
import { count, oneLine } from "../core/values/text.ts";
import { type Next, nextLines } from "./ending.ts";
import { failureLines, named } from "./trace.ts";

/** Why a result goes neither into the tree nor into a pull request. */
export type Unready =
  | { status: "refused"; reason: "unfinished"; open: string[]; waitsFor?: string }
  | { status: "refused"; reason: "edited" };

export type Answer =
  | {
      status: "accepted";
      reason: "committed" | "applied" | "unchanged" | "earlier";
      commit: string | null;
      files: string[];
      /** Whether it was verified again, on a tree that had moved. */
      verified: boolean;
      /** The files of tests that `--yes` let through. */
      unreadTests: string[];
      /** The run's own checks: those that the contract lacks, or those that `--keep-checks` left in it. */
      keepable?: string[];
      kept?: string[];
      /** The files that came with it, and say what the run taught. */
      lessons?: string[];
      /** Of a run that is not done, taken with `--partial`: the cases that it left open. */
      open?: string[];
    }
  | Unready
  | { status: "refused"; reason: "conflict"; files: string[] }
  /** `undoes` is the run, taken just before, whose own checks these are. */
  | { status: "refused"; reason: "regression"; open: string[]; cases: Held[]; undoes?: string }
  | { status: "refused"; reason: "needs"; needs: string[] }
  | { status: "refused"; reason: "clash"; checks: string[] }
  | { status: "refused"; reason: "moved" };

export type Acceptance = Answer & { run: string };

/** `more` are steps that follow whatever the answer is. */
export function acceptanceLines(answer: Acceptance, more: Next[] = []): string[] {
  const steps = (own: Next[]): string[] => nextLines([...own, ...more]);
  const { run } = answer;
  const refused = (why: string): string => `refused: ${why}. Nothing was changed.`;
  const look: Next = ["andon check", "see whether your tree builds and loads without it; if not, mend that first"];
  const again: Next = ["andon run ...", "do the work again, on your tree as it is now"];
  const anew = steps([again]);
  const unread =
    answer.status === "accepted" && answer.unreadTests.length > 0
      ? [`note: ${unreadTestsText(answer.unreadTests)}`]
      : [];
  const { keepable = [], kept = [], lessons = [], open } = answer.status === "accepted" ? answer : {};
  const checks = (names: string[]): string => oneLine(names.join(", "), 200);
  const keep: Next = [
    `andon accept ${run} --keep-checks`,
    `keep ${checks(keepable)} in andon.yaml, to guard this result`,
  ];
  const then = (next: Next): string[] => [
    ...(open ? [`note: ${run} is not done, so this is only its work so far.`, ...named("open", open)] : []),
    ...named("learned", lessons),
    ...(kept.length > 0 ? [`kept in andon.yaml, for you to commit: ${checks(kept)}`] : []),
    ...steps(keepable.length > 0 ? [next, keep] : [next]),
  ];
  switch (answer.reason) {
    case "earlier":
      return [`accepted: ${run} was taken before`, ...then(["andon check", "measure your tree"])];
    case "clash":
      return [
        refused(`andon.yaml has another check named ${checks(answer.checks)}`),
        ...steps([
          [`andon accept ${run} --keep-checks`, "try again, once you have renamed or removed it there"],
          [`andon accept ${run}`, "take the result without its checks"],
        ]),
      ];
    case "committed":
      return [
        `accepted: ${run} is commit ${answer.commit?.slice(0, 7)} on your branch`,
        ...named("changed", answer.files),
        ...unread,
        ...then([lessons.length > 0 ? "git show HEAD~ HEAD" : "git show", "read it"]),
      ];
    case "applied":
      return [
        `accepted: ${run} changed ${count(answer.files.length, "file")}. You have uncommitted work, so nothing was committed.`,
        ...named("changed", answer.files),
        ...unread,
        ...then(["git diff", "read it, then commit"]),
      ];
    case "unchanged":
      return [`accepted: ${run} has no change that your tree lacks`, ...then(["andon check", "measure your tree"])];
    case "unfinished":
      return [
        refused(`${run} is not done`),
        ...named("open", answer.open),
        ...steps([
          [`andon show ${run}`, "see where it stands"],
          ...(answer.waitsFor === "approval"
            ? [[`andon approve ${run}`, "approve its tests, so that it can go on"] as Next]
            : []),
          [`andon accept ${run} --partial`, "take its work so far, unfinished"],
        ]),
      ];
    case "conflict":
      return [refused(`${run} and your tree conflict`), ...named("file", answer.files), ...anew];
    case "needs":
      return [
        refused(`${run} builds on ${answer.needs.join(", ")}, which your tree lacks`),
        ...steps([[`andon accept ${[...answer.needs, run].join(" ")}`, "take them in turn"]]),
      ];
    case "regression":
      return [
        refused(answer.undoes ? `${run} undoes what ${answer.undoes} proved` : `${run} is red on your tree`),
        ...answer.cases.flatMap((item) => failureLines("red", item)),
        ...(answer.cases.some(isPlaceholder) ? steps([look, again]) : anew),
      ];
    case "edited":
      return [
        refused(`you edited ${run} after its last reading`),
        ...steps([
          [`andon tell ${run} "..."`, "go on from your edit"],
          [`andon accept ${run} --partial`, "take the result without your edit"],
        ]),
      ];
    case "moved":
      return [
        refused("your tree changed while it was being verified"),
        ...steps([[`andon accept ${run}`, "try again"]]),
      ];
  }
}
