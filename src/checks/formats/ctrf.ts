import * as z from "zod";
import { failure, withDetails } from "./failure.ts";
import type { Format, Origin, Report, Result } from "./format.ts";
import { readJson } from "./json.ts";
import { projectFile, stripRoot } from "./paths.ts";
import { heldToHeader, isMochaHook, placeholder } from "./result.ts";
import { present } from "./text.ts";

const schema = () =>
  z.object({
    results: z.object({
      summary: z.object({ tests: z.number().optional(), failed: z.number().optional() }).optional(),
      tests: z.array(
        z.object({
          name: z.string(),
          status: z.enum(["passed", "failed", "skipped", "pending", "other"]),
          suite: z.union([z.string(), z.array(z.string())]).nullish(),
          filePath: z.string().nullish(),
          line: z.number().nullish(),
          message: z.string().nullish(),
          trace: z.string().nullish(),
        }),
      ),
    }),
  });

type Test = z.infer<ReturnType<typeof schema>>["results"]["tests"][number];

function resultOf(test: Test, origin: Origin): Result {
  const group = test.filePath ? projectFile(test.filePath, origin) : undefined;
  const suites = (typeof test.suite === "string" ? test.suite.split(" > ") : (test.suite ?? []))
    .map((suite) => stripRoot(suite, origin))
    .filter((suite) => !(suite.includes(".") && `/${group}`.endsWith(`/${suite}`)));
  const path = [...present([group, ...suites]), stripRoot(test.name, origin)];
  if (test.status !== "failed") return { path, status: test.status === "passed" ? "pass" : "skip", group };
  const why = {
    ...(group && test.line ? { place: `${group}:${test.line}` } : {}),
    ...failure(withDetails(test.message ?? undefined, test.trace ?? undefined), origin),
  };
  if (group && projectFile(test.name, origin) === group) return placeholder([group], group, why);
  return isMochaHook(test.name) ? placeholder(path, group, why) : { path, status: "fail", group, ...why };
}

function parse(text: string, origin: Origin): Report {
  const { summary, tests } = readJson(text, "results", schema()).results;
  const results = tests.map((test) => resultOf(test, origin));
  return heldToHeader(results, { tests: summary?.tests, failed: !!summary?.failed });
}

export const ctrf: Format = { name: "ctrf", title: "CTRF JSON", parse };
