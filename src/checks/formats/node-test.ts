import { withValues } from "./failure.ts";
import type { Origin } from "./format.ts";
import { isAbsolute, isScript, stripRoot } from "./paths.ts";

const TEST_FILE = /(?:^|\/)(?:tests?|__tests__|specs?)[/.-]|[._-](?:test|spec)\.\w+$/;

/**
 * Whether a top-level case is the one that node:test names after a file. Where the report does not say which file
 * a case is in, a test may be called "index.js" too, so the name must be a path that a test file would have.
 */
export function namesItsFile(name: string, file: string | undefined, origin: Origin): boolean {
  if (!isScript(name)) return false;
  if (file) return file === name || file.endsWith(`/${name.replace(/^(?:\.\.?\/)+/, "")}`);
  if (isAbsolute(name) && !isAbsolute(stripRoot(name, origin))) return true;
  return !/\s/.test(name) && TEST_FILE.test(name);
}

export const fileFailure = (ending: string | undefined): string =>
  `The file failed outside any test${ending ? ` (${ending})` : ""}: it did not load, or its process ended early.`;

/** The error that a test threw, out of the wrapper that node:test's JUnit reporter prints around it. */
export function unwrap(text: string): string {
  const start = text.indexOf("\n  cause: ");
  if (start === -1 || !text.includes("ERR_TEST_FAILURE")) {
    return /^\s*\[Error \[ERR_TEST_FAILURE\]: ([^\n]*?)\] \{/.exec(text)?.[1] ?? text;
  }
  const cause = text.slice(start + "\n  cause: ".length, text.lastIndexOf("\n}")).replaceAll("\n  ", "\n");
  const fields = cause.indexOf(" {\n  generatedMessage: ");
  if (fields === -1) return cause.replace(/ \{\n(?= {2}\S)/, "\n{\n");
  const value = (key: string): string | undefined =>
    new RegExp(`^ {2}${key}: (.*),$`, "m").exec(cause.slice(fields))?.[1];
  return withValues(cause.slice(0, fields), value("expected"), value("actual"));
}
