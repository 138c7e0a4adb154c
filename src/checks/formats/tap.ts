import { type Failure, failure, withValues } from "./failure.ts";
import type { Format, Origin, Report, Result } from "./format.ts";
import { fileFailure, namesItsFile } from "./node-test.ts";
import { isScript, projectFile, stripRoot } from "./paths.ts";
import { invented, placeholder } from "./result.ts";
import { fieldsOf, type Point, readStream } from "./tap-stream.ts";
import { present } from "./text.ts";

type Fields = Map<string, string>;

const unquote = (value: string | undefined): string | undefined =>
  value?.replace(/^(['"`])(.*)\1$/s, (_, _quote, inner: string) => inner.replace(/\\(['"`\\])/g, "$1"));

/** Vitest nests the error's name and message. */
function errorText(fields: Fields): string | undefined {
  const error = fields.get("error") ?? fields.get("message");
  const inner = error?.trimStart().startsWith("name: ") ? fieldsOf(error.split("\n")) : fields;
  const name = unquote(inner.get("name"));
  return present([name, unquote(inner === fields ? error : inner.get("message"))]).join(": ");
}

function frames(fields: Fields): string[] {
  const at = fields.get("at") ?? fields.get("location") ?? "";
  const parts = fieldsOf(at.split("\n"));
  const file = parts.get("file") ?? parts.get("fileName");
  const declared = file ? `${file}:${parts.get("line") ?? parts.get("lineNumber")}` : unquote(at);
  const stack = fields.get("stack")?.split("\n") ?? [];
  return present(stack.some((frame) => !frame.includes("node:")) ? stack : [declared]).map((frame) =>
    /^\s*at /.test(frame) || !/:\d|\(<anon|\(index/.test(frame) ? frame : `    at ${frame}`,
  );
}

function why(point: Point, fields: Fields, origin: Origin): Failure {
  if (fields.size === 0) return failure(point.after.join("\n"), origin);
  const head = present([errorText(fields), fields.get("diff")]).join("\n");
  const text = [head, ...frames(fields)].join("\n");
  const expected = fields.get("expected") ?? fields.get("wanted");
  const compared = withValues(text, expected, fields.get("actual") ?? fields.get("found") ?? fields.get("got"));
  return failure(compared.trim() ? compared : point.block.join("\n"), origin);
}

/** The point that a runner writes for a whole file. node:test gives its tests no file, so it has no group there. */
function fileResult(point: Point, fields: Fields, origin: Origin): Result | undefined {
  const ending = ["exitCode", "signal"].find((key) => (fields.get(key) ?? "~") !== "~");
  if (!(ending && isScript(point.name)) && !namesItsFile(point.name, undefined, origin)) return undefined;
  const file = projectFile(point.name, origin);
  const fromNode = fields.has("duration_ms");
  if (point.ok) return fromNode ? invented([file], undefined) : undefined;
  if (!fromNode) return placeholder([file], file, why(point, fields, origin));
  if (!ending) return placeholder([file], undefined, why(point, fields, origin));
  // What the file wrote to stderr comes before it, as comments.
  const stderr = point.before.map((line) => line.replace(/\\([\\#])/g, "$1"));
  const text = [fileFailure(`${ending}: ${fields.get(ending)}`)].concat(stderr).join("\n");
  return placeholder([file], undefined, failure(text, origin));
}

function collect(point: Point, outer: Pick<Result, "path" | "group">, origin: Origin, results: Result[]): void {
  const fields = fieldsOf(point.block);
  const atTop = outer.path.length === 0;
  const whole = atTop && !point.children?.length && !point.excused && fileResult(point, fields, origin);
  if (whole) {
    results.push(whole);
    return;
  }
  const [first = "", ...rest] = stripRoot(point.name, origin).split(" > ");
  const isFile = atTop && (point.children || rest.length > 0) && namesItsFile(first, undefined, origin);
  const file = isFile ? projectFile(first, origin) : undefined;
  const group = file ?? outer.group;
  const path = [...outer.path, file ?? first, ...rest];

  const start = results.length;
  for (const child of point.children ?? []) collect(child, { path, group }, origin, results);
  const isSuite = unquote(fields.get("type")) === "suite" || (!!point.children && !fields.has("duration_ms"));
  if (point.excused) {
    if (!isSuite || results.length === start) results.push({ path, status: "skip", group });
  } else if (!isSuite) {
    // node:test's test with subtests is a test itself, and is all that is left when it fails before them.
    results.push(
      point.ok ? { path, status: "pass", group } : { path, status: "fail", group, ...why(point, fields, origin) },
    );
  } else if (!point.ok) {
    const explained = results.slice(start).some((result) => result.status === "fail");
    if (!explained || unquote(fields.get("failureType")) === "hookFailed") {
      results.push(placeholder(path, group, why(point, fields, origin)));
    }
  }
}

function parse(text: string, origin: Origin): Report {
  const { points, problem } = readStream(text);
  const results: Result[] = [];
  for (const point of points) collect(point, { path: [] }, origin, results);
  return problem ? { results, incomplete: stripRoot(problem, origin) } : { results };
}

export const tap: Format = { name: "tap", title: "TAP 13 or 14", parse };
