export type Status = "pass" | "fail" | "skip";

/**
 * A case with no kind is a test or a bare command.
 * - `placeholder`: red, and stands for cases that a load or compile failure hides.
 * - `invented`: a pass that the runner made up for a file in which no test reported. It is never a pass.
 * - `empty`: a package that built and has no test files. It is never a pass, but shows that nothing was hidden there.
 * - `finding`: lint findings of one rule in one file. Green by being absent.
 * - `exit`: an exit code that disagrees with a green report. Green by being absent.
 */
export type CaseKind = "placeholder" | "invented" | "empty" | "finding" | "exit";

export type Case = {
  id: string;
  check: string;
  status: Status;
  kind?: CaseKind;
  /** The file or package, where the report tells. */
  group?: string;
  message?: string;
  place?: string;
  /** Of a placeholder: nothing failed, and yet no case ran. */
  silent?: true;
  /** Of a placeholder: no case at all ran beside it, as under a runner that gives up at the first file that fails to load. */
  alone?: true;
  /** How many findings it stands for, where more than one. */
  count?: number;
  /** How many passing results share its id, where a missing group or a blurred name makes that likely. */
  passes?: number;
  /** Of a red test that shares its id: how many of those results passed, and how many failed. */
  twins?: { pass: number; fail: number };
  /** A model's opinion, or a criterion that nothing measures. Neither is ever proved. */
  basis?: "judged" | "prose";
  /** A line for every verdict that holds it, such as its judge's figures. */
  note?: string;
  /** It came out false on a counter-input. */
  witnessed?: true;
  /** Why its pass says nothing, as in "it is constantly true". */
  vacuous?: string;
  /** Red only because its check has `require: proved`. */
  unproved?: true;
  /** A digest of what it claims, where the agent may write the rest of its file, as with a theorem. */
  statement?: string;
  /** A red bare check's diagnostics, normalised. */
  lines?: string[];
};

/**
 * A case as a run holds it.
 * - `target`: must turn green.
 * - `owed`: was green, and is hidden by a harness that was approved. It must come back.
 * - `known`: was red at base, and is not asked for.
 * - `added`: came in this run. It may come and go, and must not be red at the end.
 */
export type Held = Case & {
  role?: "target" | "owed" | "known" | "added";
  /** Red not because it failed, but because a placeholder hides it, or it is skipped or missing, or states something else. */
  lost?: "hidden" | "gone" | "restated";
};

/** The `check` of a placeholder for a failed `setup` or `build`, which hides them all. */
export const EVERY_CHECK = "*";

const SEPARATOR = " > ";

export const caseId = (check: string, path: string[]): string => [check, ...path].join(SEPARATOR);

/** The report's names in an id, without the check's. */
export const pathOf = (id: string): string[] => id.split(SEPARATOR).slice(1);

export const ownName = (id: string): string => id.split(SEPARATOR).at(-1) ?? id;

export const isRed = (item: Case): boolean => item.status === "fail";

export const byId = <T extends Case>(cases: readonly T[]): Map<string, T> =>
  new Map(cases.map((item) => [item.id, item]));

export const isPlaceholder = (item: Case): boolean => item.kind === "placeholder";

/** Whether it is a result of its own, not a runner's or andon's stand-in. */
export const isReal = (item: Case): boolean => item.kind === undefined || item.kind === "finding";

/** What a runner says of a file or package in which no test ran. It informs the law, and is no case to people. */
export const isStandIn = (item: Case): boolean => item.kind === "invented" || item.kind === "empty";

export const isGreenWhenAbsent = (item: Case): boolean => item.kind === "finding" || item.kind === "exit";

export const idsOf = (cases: readonly Case[]): string[] => cases.map((item) => item.id);

/** Findings count one by one. */
export const weigh = (cases: readonly Case[]): number => cases.reduce((sum, item) => sum + (item.count ?? 1), 0);

/** Whether `item` could lie behind `placeholder`. */
export const mayHide = (placeholder: Case, item: Case): boolean =>
  (placeholder.alone === true && placeholder.check === item.check) || mayHold(placeholder, item);

/** Whether `item` could be in the file or package of `placeholder`. Where a report names no files, any case of the check could. */
export function mayHold(placeholder: Case, item: Case): boolean {
  if (placeholder.check === EVERY_CHECK) return true;
  if (placeholder.check !== item.check) return false;
  const [outer, inner] = [placeholder.group, item.group];
  if (outer === undefined || inner === undefined) return true;
  return inner.startsWith(outer) && /^(?:$|[/.]|::)/.test(inner.slice(outer.length));
}
