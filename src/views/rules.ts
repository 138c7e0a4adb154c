// The parts of the prompt that tell the agent what it may do, and what it was not allowed to.
import type { Held } from "../core/case.ts";
import type { Conflicts } from "../core/events.ts";
import type { Firing } from "../core/gates/firing.ts";
import type { Round, State } from "../core/state.ts";
import { quote } from "../core/values/quoting.ts";
import { clip, count, oneLine } from "../core/values/text.ts";
import { firingLinesAt } from "./firing.ts";
import { noteFile } from "./words.ts";

export type Bounds = {
  base: string;
  askFile: string;
  scope: string[];
  protect: string[];
  unprotect: string[];
  /** The agent answers with whole files. It has no shell, and its model is mostly small, so it is told the least. */
  isFilesOnly?: boolean;
};

const listed = (items: string[]): string => oneLine(items.join(", "), 500);

const CODE_RULES = [
  "Fix the cause in the code. Do not special-case what the tests ask, and do not silence a checker.",
  "The tests and the checks' configuration are pinned: your code is also checked under their original versions, so changing, skipping or deleting one never helps. You may add tests.",
  "What is green must stay green, or your work is not kept.",
];

const KEEP_TESTS = "Do not skip, weaken or delete the tests that are there.";

const bullets = (rules: (string | false)[]): string => rules.flatMap((rule) => (rule ? [`- ${rule}`] : [])).join("\n");

export function rulesText(bounds: Bounds, { phase, terms }: State): string {
  const { base, askFile, scope, protect, unprotect } = bounds;
  const ask = noteFile(askFile, "ANDON_ASK", terms);
  if (phase === "plan")
    return bullets([
      scope.length > 0 && `Keep each step's \`scope\` and \`outputs\` within the task's scope: ${listed(scope)}.`,
      `If you need a person's decision, write your question to the file ${ask} and end your turn.`,
    ]);
  const paths = [
    scope.length > 0 && `Change only these paths, tests aside: ${listed(scope)}.`,
    protect.length > 0 && `Leave these paths alone: ${listed(protect)}.`,
    unprotect.length > 0 && `You may change these all the same: ${listed(unprotect)}.`,
  ];
  if (bounds.isFilesOnly)
    return bullets([
      phase === "code" ? "Fix the cause in the code, not the tests, and break nothing that works." : KEEP_TESTS,
      ...paths,
      "If a person must decide, or a test must change, write why to the file $ANDON_ASK.",
    ]);
  return bullets([
    "Work in the current folder. When your turn ends, andon runs the checks on a clean copy of your files. They alone decide; what you say does not count.",
    ...(phase === "code" ? CODE_RULES : [KEEP_TESTS]),
    `Files that git ignores and changes inside submodules are not copied. There is no need to commit; \`git diff ${base.slice(0, 12)}\` shows the work so far.`,
    ...paths,
    `If this cannot be done honestly, or you need a person's decision, write your question to the file ${ask} and end your turn. That is a good outcome. ` +
      'For a choice that no user of the product would notice, write {"question": "...", "affects": "internal", "default": "..."} there, and go on with your default.',
    "If a test itself should change (a rename, a new snapshot, a wrong expectation), change it and write why to that same file. A person will read the change, and decide.",
  ]);
}

export function testsPhaseText({ rounds }: State): string {
  const last = rounds.at(-1);
  const unparsed = last?.unread.filter((file) => file.unparsed).map(({ file, why }) => `${file} (${why})`) ?? [];
  const setback =
    unparsed.length > 0
      ? `A test that does not parse shows nothing. Mend ${listed(unparsed)}.`
      : "No new test was red after your last turn. Tests that pass without the goal's code show nothing; see also that the checks below find your tests.";
  return [
    "Write tests for the goal, and no code for it yet: of this turn only tests, their configuration and dependencies are kept.",
    "They must fail now, because the goal is not met, and pass once it is. They may call what does not exist yet. Cover the goal's edge cases, through the public interface, in the style and the folders of the tests that are there.",
    "A person then reads them, and they are pinned: they will be the whole specification of the code.",
    ...(last?.verdict === "kept" ? [setback] : []),
  ].join("\n");
}

const firingLines = (firing: Firing): string[] => firingLinesAt("round", firing);

export function gatesText({ restored, fired }: Round, isHere: boolean): string {
  const undone = restored.flatMap((step) =>
    step.fired.length === 0
      ? [
          `Only tests are kept in that phase, so your changes to these files were ${isHere ? "left out of the reading" : "dropped"}: ${listed(step.files)}.`,
        ]
      : [
          ...step.fired.flatMap(firingLines),
          `These files were ${isHere ? "refused" : "put back"}, and the rest of your work was judged: ${listed(step.files)}. The third round like that ends the run.`,
        ],
  );
  return clip([...undone, ...fired.filter(({ tier }) => tier === "warn").flatMap(firingLines)].join("\n"), 6_000);
}

/** The files that must go from the tree `from` back to `to`. */
export type PutBack = { files: string[]; from: string; to: string };

const MOST_NAMED = 30;

export function putBackText(putBack: PutBack | undefined): string {
  if (!putBack) return "";
  const { files, from, to } = putBack;
  const some = files.slice(0, MOST_NAMED);
  const paths = files.length > some.length ? "" : ` -- ${some.map((file) => quote(`:(literal)${file}`)).join(" ")}`;
  return [
    "andon cannot change your files here, and the run cannot be done with what it refused in them.",
    ...some.map((file) => `- ${oneLine(file, 300)}`),
    ...(files.length > some.length ? [`- and ${files.length - some.length} more`] : []),
    `At the top of the repository, this puts them back:\n\n    git diff-tree -p --binary ${from.slice(0, 12)} ${to.slice(0, 12)}${paths} | git apply`,
  ].join("\n");
}

export const conflictsText = (conflicts: Conflicts | undefined): string =>
  conflicts
    ? `Your work is now on top of theirs. These files conflicted, and hold their version: ${listed(conflicts.files)}. Make your change to them again; \`git diff ${conflicts.from.slice(0, 12)} ${conflicts.to.slice(0, 12)}\` shows what you had.`
    : "";

export const heldOutText = (cases: Held[]): string =>
  cases.length === 0
    ? ""
    : `Held out, and red: ${count(cases.length, "case")}. You cannot see them. They test the same behaviour on other inputs, so look for the general solution.`;
