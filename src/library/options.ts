// Callers in plain JavaScript have no compiler, and a misspelt limit would be no limit.
import fs from "node:fs";
import path from "node:path";
import * as z from "zod";
import type { Request } from "../contract/load.ts";
import { limitFields } from "../contract/schema.ts";
import { misuse } from "./error.ts";
import type { CheckOptions, ResumeOptions, RunOptions } from "./types.ts";

const text = z.string().regex(/\S/, "is empty");
const callback = z.custom((value) => typeof value === "function", "must be a function");
const place = { cwd: text, signal: z.instanceof(AbortSignal) };
const drive = { ...place, agent: callback, onEvent: callback };
const some = (shape: z.ZodRawShape) => z.strictObject(shape).partial();

const RUN = some({
  ...drive,
  task: text,
  goal: text,
  target: z.union([text, z.array(text)], "must be a pattern, or a list of them"),
  limits: z.record(z.string(), z.unknown()),
  yes: z.boolean(),
  plan: z.boolean(),
  jobs: z.int().min(1),
});
const RESUME = some({ ...drive, tell: text, approve: z.boolean() }).extend({ run: text });
const CHECK = some({ ...place, task: text, base: text });

function hold(schema: z.ZodType, value: unknown, name: string, usualHint: string): void {
  const [issue] = schema.safeParse(value).error?.issues ?? [];
  if (!issue) return;
  const [cause, hint = usualHint] = issue.message.split("\n");
  const stray = issue.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [];
  throw misuse(`${[name, ...issue.path, ...stray].join(".")}: ${cause}.`, hint);
}

/** Gives the real path of `cwd`. */
function placeOf(schema: z.ZodObject, options: CheckOptions): string {
  hold(schema, options, "options", `The options are ${Object.keys(schema.shape).join(", ")}.`);
  const { cwd = process.cwd(), task } = options;
  if (!fs.statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw misuse(`There is no folder ${cwd}.`, "Set `cwd` to the project's folder.");
  const real = fs.realpathSync(cwd);
  if (task !== undefined && !fs.existsSync(path.resolve(real, task)))
    throw misuse(`There is no task file ${task}.`, "Its path counts from `cwd`. Words go in `goal`.");
  return real;
}

export function forRun(options: RunOptions): { cwd: string; request: Request } {
  const cwd = placeOf(RUN, options);
  const { task, goal, target = [], yes, plan, jobs } = options;
  if (task !== undefined && goal !== undefined) throw misuse("There is both a `task` and a `goal`.", "Keep one.");
  const given = Object.entries(options.limits ?? {}).filter(([, value]) => value !== undefined);
  const limits = Object.fromEntries(given.map(([name, value]) => [name, String(value)]));
  hold(limitFields, limits, "options.limits", "Write it as in andon.yaml.");
  return { cwd, request: { task, goal: goal?.trim(), target: [target].flat(), limits, yes, plan, jobs } };
}

export function forResume(options: ResumeOptions): string {
  const cwd = placeOf(RESUME, options);
  if (options.approve && options.tell !== undefined)
    throw misuse("There is both `approve` and `tell`, which turns a proposal down.", "Keep one.");
  return cwd;
}

export const forCheck = (options: CheckOptions): string => placeOf(CHECK, options);
