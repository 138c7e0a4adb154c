import type { Failure } from "./failure.ts";
import type { Report, Result } from "./format.ts";

export const placeholder = (path: string[], group: string | undefined, why: Failure): Result => ({
  path,
  status: "fail",
  kind: "placeholder",
  group,
  ...why,
});

export const invented = (path: string[], group: string | undefined): Result => ({
  path,
  status: "pass",
  kind: "invented",
  group,
});

/** Headers miscount too often to be compared, but one may be the only sign of trouble. */
export function heldToHeader(results: Result[], header: { tests?: number; failed?: boolean }): Report {
  if (header.failed && !results.some((result) => result.status === "fail")) {
    return { results, incomplete: "the report claims a failure and lists no failed test" };
  }
  if (header.tests && results.length === 0) {
    return { results, incomplete: `the report claims ${header.tests} tests and lists none` };
  }
  return { results };
}

/** Mocha reports a failed hook or a stray error as a test, which is gone once it is mended. */
export const isMochaHook = (title: string): boolean =>
  /"(?:before|after) (?:all|each)" hook|Uncaught error outside test suite$/.test(title);
