import { Suite } from "./cargo-suite.ts";
import { type Failure, failure } from "./failure.ts";
import { type Format, type Origin, type Report, ReportError, type Result } from "./format.ts";
import { trimNoise } from "./noise.ts";
import { projectFile } from "./paths.ts";
import { placeholder } from "./result.ts";
import { plain, present } from "./text.ts";

/** A test binary, or a crate's doctests, which may come as two suites. */
type Target = { path: string[]; group: string | undefined; suites: Suite[]; outside: string[] };

const RUNNING = / {3,5}Running (unittests )?(\S+) \((?:[^()]*[\\/])?([^\\/()]+)-[\da-f]{16}(?:\.exe)?\)$/;
const DOCTESTS = / {3}Doc-tests (\S+)$/;
const PROGRESS =
  /^ *(?:Compiling|Checking|Finished|Downloading|Downloaded|Updating|Locking|Adding|Blocking|Fresh) |^For more information about /;
const DOCTEST_LINE = / (?:- )?\(line (\d+)\)$/;

/** The target that a line of cargo's announces. The line may follow what a dying test left unfinished. */
function headerIn(line: string, crate: string | undefined): { crate: string | undefined; path: string[] } | undefined {
  const documented = DOCTESTS.exec(line)?.[1]?.replaceAll("-", "_");
  if (documented) return { crate: documented, path: [documented, "doc"] };
  const [, unit, file, binary] = RUNNING.exec(line.slice(Math.max(0, line.lastIndexOf("Running ") - 5))) ?? [];
  if (!file || !binary) return undefined;
  if (unit && /(?:^|\/)lib\.rs$/.test(file)) return { crate: binary, path: [binary] };
  if (unit) return { crate: file === "src/main.rs" ? binary : crate, path: [binary, file] };
  // cargo does not name an integration test's crate, but runs it right after that crate's own tests.
  return { crate, path: present([crate, file]) };
}

function readTargets(text: string): Target[] {
  let target: Target = { path: [], group: undefined, suites: [], outside: [] };
  const targets = [target];
  let crate: string | undefined;
  for (const line of plain(text).split("\n")) {
    const last = target.suites.at(-1);
    const suite = last?.closed ? undefined : last;
    const header = suite?.inDetails ? undefined : headerIn(line, crate);
    const announced = suite?.inDetails ? undefined : /^running (\d+) tests?$/.exec(line)?.[1];
    if (header) {
      if (line.startsWith("test ")) suite?.read(line.slice(0, line.indexOf(" ... ") + 5));
      crate = header.crate;
      target = { path: header.path, group: header.path.join(" "), suites: [], outside: [] };
      targets.push(target);
    } else if (announced) target.suites.push(new Suite(Number(announced)));
    else if (suite) suite.read(line);
    else if (!PROGRESS.test(line)) target.outside.push(line);
  }
  return targets;
}

/** Doctests are named by their line, which moves. Those of one item are numbered in order instead. */
function doctestNames(suites: Suite[]): Map<string, string> {
  const lineOf = (name: string): number => Number(DOCTEST_LINE.exec(name)?.[1]);
  const doctests = suites.flatMap((suite) => Array.from(suite.tests.keys()).filter(lineOf));
  const counts = new Map<string, number>();
  const names = new Map<string, string>();
  for (const name of doctests.sort((one, other) => lineOf(one) - lineOf(other))) {
    const item = name.replace(DOCTEST_LINE, "");
    const count = (counts.get(item) ?? 0) + 1;
    counts.set(item, count);
    names.set(name, count === 1 ? item : `${item} #${count}`);
  }
  return names;
}

/** The compiler's errors without its warnings. Text with no error in it is kept whole. */
function errorsIn(lines: string[]): string {
  const text = lines.join("\n");
  const errors = text.split(/^(?=error\b|warning\b)/m).filter((part) => part.startsWith("error"));
  return errors.length > 0 ? errors.join("") : text;
}

/**
 * rustdoc makes a program of each example. A panic in that program names the documented file or a temporary one,
 * with a line that neither has, so the example's own start is the place.
 */
function doctestFailure(name: string, printed: string, origin: Origin): Failure {
  const file = name.slice(0, name.indexOf(" - "));
  const start = `${projectFile(file, origin)}:${DOCTEST_LINE.exec(name)?.[1]}`;
  const text = printed.replace(/^Test executable failed \(exit status: 101\)\.\s+(?:stderr:\s+)?/, "");
  const [panic, at = "", column] = /panicked at (\S+):\d+:(\d+)/.exec(text) ?? [];
  if (panic && (at.includes("doctest_bundle") || (at === file && column === "1"))) {
    return { ...failure(text.replace(panic, `panicked in the example at ${start}`), origin), place: start };
  }
  if (at !== file) return { place: start, ...failure(text, origin) };
  const doubt = `If the example at ${start} panicked itself, that line counts from the example and not from the file.`;
  return { message: `${trimNoise(text, origin)}\n${doubt}`, place: start };
}

const withoutBinary = (text: string): string => text.replace(/-[\da-f]{16}\b/g, "");

function resultsOf({ path, group, suites, outside }: Target, origin: Origin): Result[] {
  const names = doctestNames(suites);
  const results: Result[] = [];
  const troubles: string[] = [];
  for (const suite of suites) {
    for (const [name, status] of suite.tests) {
      const result: Result = { path: [...path, names.get(name) ?? name], status: status ?? "fail", group };
      const text = status ? (suite.blocks.get(name) ?? []).join("\n") : "The test process ended before this test did.";
      const why = (): Failure => (names.has(name) ? doctestFailure(name, text, origin) : failure(text, origin));
      results.push(result.status === "fail" ? { ...result, ...why() } : result);
    }
    if (suite.mismatch) troubles.push(suite.mismatch);
    if (!suite.closed)
      troubles.push(["The test process ended before all its tests had run."].concat(suite.stray).join("\n"));
  }
  // A binary that dies before its first line, or one with a harness of its own.
  const crashed = outside.some((line) => /^error: (?:doc)?test failed/.test(line));
  if (crashed && troubles.length === 0 && !results.some((result) => result.status === "fail")) {
    troubles.push(outside.join("\n"));
  }
  if (troubles.length > 0) {
    const why = failure(withoutBinary(troubles.join("\n")), origin);
    results.push(placeholder(path.length > 0 ? path : ["(suite)"], group, why));
  }
  return results;
}

function parse(text: string, origin: Origin): Report {
  if (!text.trim()) throw new ReportError("it is empty", 1);
  const targets = readTargets(text);
  const results = targets.flatMap((target) => resultsOf(target, origin));
  if (results.length > 0 || targets.some((target) => target.suites.length > 0)) return { results };
  const errors = errorsIn(targets.flatMap((target) => target.outside));
  if (/^error: could not compile /m.test(errors)) {
    return { results: [placeholder(["(compile)"], undefined, failure(errors, origin))] };
  }
  const said = trimNoise(errors, origin);
  return { results, incomplete: `cargo ran no test suite:\n${said}`.trimEnd() };
}

export const cargo: Format = { name: "cargo", title: "cargo test", joinsStderr: true, parse };
