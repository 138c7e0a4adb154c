import { ReportError } from "./format.ts";

/** How deep elements, JSON values or subtests may nest. */
export const MAX_DEPTH = 100;

export const tooDeep = (line: number): ReportError =>
  new ReportError(`the report nests deeper than the limit of ${MAX_DEPTH} levels`, line);
