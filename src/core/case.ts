export type Status = "pass" | "fail" | "skip";

/**
 * A case with no kind is a test or a bare command.
 * - `placeholder`: red, and stands for cases that a load or compile failure hides.
 * - `invented`: a pass that the runner made up for a file in which no test reported. It is never a pass.
 * - `finding`: lint findings of one rule in one file. Green by being absent.
 * - `exit`: an exit code that disagrees with a green report. Green by being absent.
 */
export type CaseKind = "placeholder" | "invented" | "finding" | "exit";

export type Case = {
  id: string;
  check: string;
  status: Status;
  kind?: CaseKind;
  /** The file or package, where the report tells. */
  group?: string;
  message?: string;
  place?: string;
  /** How many findings it stands for, where more than one. */
  count?: number;
  /** How many passing results share its id, where the report gives no group to tell them apart. */
  passes?: number;
  /** A red bare check's diagnostics, normalised. */
  lines?: string[];
};

const SEPARATOR = " > ";

export const caseId = (check: string, path: string[]): string => [check, ...path].join(SEPARATOR);

export const ownName = (id: string): string => id.split(SEPARATOR).at(-1) ?? id;

export const isRed = (item: Case): boolean => item.status === "fail";

export const byId = <T extends Case>(cases: readonly T[]): Map<string, T> =>
  new Map(cases.map((item) => [item.id, item]));
