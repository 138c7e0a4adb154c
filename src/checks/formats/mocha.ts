import * as z from "zod";
import type { Status } from "../../core/case.ts";
import { failure, withDetails, withValues } from "./failure.ts";
import type { Format, Origin, Report, Result } from "./format.ts";
import { readJson } from "./json.ts";
import { projectFile, stripRoot } from "./paths.ts";
import { heldToHeader, isMochaHook, placeholder } from "./result.ts";
import { present } from "./text.ts";

function schema() {
  const tests = z.array(
    z.object({
      title: z.string(),
      fullTitle: z.string().optional(),
      file: z.string().nullish(),
      err: z.record(z.string(), z.unknown()).nullish(),
    }),
  );
  return z.object({
    stats: z.object({ tests: z.number().optional(), failures: z.number().optional() }),
    passes: tests,
    failures: tests,
    pending: tests,
  });
}

type Test = z.infer<ReturnType<typeof schema>>["passes"][number];

const shown = (value: unknown): string | undefined =>
  value === undefined || typeof value === "string" ? value : JSON.stringify(value);

function resultOf({ title, fullTitle = title, file, err }: Test, status: Status, origin: Origin): Result {
  const group = file ? projectFile(file, origin) : undefined;
  const suite = fullTitle.endsWith(title) ? fullTitle.slice(0, fullTitle.length - title.length).trim() : fullTitle;
  const path = [...present([group, suite]), title].map((name) => stripRoot(name, origin));
  if (status !== "fail") return { path, status, group };
  const text = withDetails(shown(err?.message), shown(err?.stack));
  const why = failure(withValues(text, shown(err?.expected), shown(err?.actual)), origin);
  return isMochaHook(title) ? placeholder(path, group, why) : { path, status, group, ...why };
}

function parse(text: string, origin: Origin): Report {
  // `tests` repeats these three lists, and lacks the failed hooks.
  const { stats, passes, failures, pending } = readJson(text, "stats", schema());
  const results = [
    passes.map((test) => resultOf(test, "pass", origin)),
    failures.map((test) => resultOf(test, "fail", origin)),
    pending.map((test) => resultOf(test, "skip", origin)),
  ].flat();
  return heldToHeader(results, { tests: stats.tests, failed: !!stats.failures });
}

export const mocha: Format = { name: "mocha", title: "Mocha JSON", parse };
