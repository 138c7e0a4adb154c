import * as z from "zod";
import type { Format, Origin, Report, Result } from "./format.ts";
import { readJson } from "./json.ts";
import { decodeUri, isAbsolute, projectFile, stripRoot } from "./paths.ts";
import { plain, present } from "./text.ts";

function schema() {
  const text = z.string().optional();
  const index = z.number().optional();
  const artifact = z.object({ uri: text, uriBaseId: text, index });
  const remark = z.object({
    level: text,
    message: z.object({ text, markdown: text, id: text, arguments: z.array(z.string()).optional() }).optional(),
    locations: z
      .array(
        z.object({
          physicalLocation: z
            .object({ artifactLocation: artifact.optional(), region: z.object({ startLine: index }).optional() })
            .optional(),
        }),
      )
      .nullish(),
  });
  const rule = z.object({
    id: text,
    defaultConfiguration: z.object({ level: text }).optional(),
    messageStrings: z.record(z.string(), z.object({ text })).optional(),
  });
  const result = remark.extend({
    ruleId: text,
    ruleIndex: index,
    rule: z.object({ id: text }).optional(),
    kind: text,
    baselineState: text,
    suppressions: z.array(z.object({ status: text })).nullish(),
  });
  const invocation = z.object({
    executionSuccessful: z.boolean().optional(),
    toolExecutionNotifications: z.array(remark).default([]),
    toolConfigurationNotifications: z.array(remark).default([]),
  });
  const run = z.object({
    tool: z.object({ driver: z.object({ name: text, rules: z.array(rule).nullish() }) }).optional(),
    originalUriBaseIds: z.record(z.string(), artifact).optional(),
    artifacts: z.array(z.object({ location: artifact.optional() })).optional(),
    invocations: z.array(invocation).default([]),
    results: z.array(result).nullish(),
  });
  return z.object({ runs: z.array(run) });
}

type Run = z.infer<ReturnType<typeof schema>>["runs"][number];
type Remark = Run["invocations"][number]["toolExecutionNotifications"][number];

const NO_FINDING = ["pass", "notApplicable", "informational"];

function locate(remark: Remark, run: Run, origin: Origin): { file?: string; place?: string } {
  const { artifactLocation: given, region } = remark.locations?.[0]?.physicalLocation ?? {};
  const artifact = given?.uri === undefined ? run.artifacts?.[given?.index ?? -1]?.location : given;
  let uri = artifact?.uri;
  if (!uri) return {};
  // Bases may rest on other bases, and a broken report may close the circle.
  const seen = new Set<string>();
  for (let id = artifact?.uriBaseId; id && !seen.has(id) && !isAbsolute(uri); ) {
    seen.add(id);
    const base = run.originalUriBaseIds?.[id];
    if (base?.uri) uri = `${base.uri.replace(/\/$/, "")}/${uri}`;
    id = base?.uriBaseId;
  }
  const file = projectFile(uri.startsWith("file:") ? uri : decodeUri(uri), origin);
  return { file, ...(region?.startLine && { place: `${file}:${region.startLine}` }) };
}

function findingsOf(run: Run, origin: Origin): Result[] {
  const rules = run.tool?.driver.rules ?? [];
  const rulesById = new Map(rules.map((rule) => [rule.id, rule]));
  return (run.results ?? []).flatMap((result): Result[] => {
    const id = result.ruleId ?? result.rule?.id;
    const rule = rules[result.ruleIndex ?? -1] ?? rulesById.get(id);
    const level = result.level ?? rule?.defaultConfiguration?.level ?? "warning";
    if (level === "none" || NO_FINDING.includes(result.kind ?? "") || result.baselineState === "absent") return [];
    const { file, place } = locate(result, run, origin);
    const { text, markdown, id: template = "", arguments: values } = result.message ?? {};
    const words = (text ?? markdown ?? rule?.messageStrings?.[template]?.text ?? template).replace(
      /\{(\d+)\}/g,
      (slot, number) => values?.[Number(number)] ?? slot,
    );
    const suppressed = result.suppressions?.some(({ status = "accepted" }) => status === "accepted");
    return [
      {
        path: present([file, id || rule?.id || "(no rule)"]),
        status: suppressed ? "skip" : "fail",
        kind: "finding",
        group: file,
        message: `${level}: ${stripRoot(plain(words), origin).trim()}`,
        place,
      },
    ];
  });
}

/** No finding means nothing where the tool did not get through its work. */
function whyUnfinished(run: Run, origin: Origin): string | undefined {
  const name = run.tool?.driver.name ?? "the tool";
  const errors = run.invocations
    .flatMap((invocation) => invocation.toolExecutionNotifications.concat(invocation.toolConfigurationNotifications))
    .filter((remark) => remark.level === "error")
    .map((remark) => {
      const { file, place = file } = locate(remark, run, origin);
      return present([place, stripRoot(remark.message?.text ?? "", origin)]).join(": ");
    });
  if (errors.length > 0 || run.invocations.some((invocation) => invocation.executionSuccessful === false)) {
    return [`${name} did not finish its analysis`].concat(errors).join("\n");
  }
  const succeeded = run.invocations.some((invocation) => invocation.executionSuccessful);
  return run.results || succeeded ? undefined : `${name} gave no list of results, not even an empty one`;
}

function parse(text: string, origin: Origin): Report {
  const { runs } = readJson(text, "runs", schema());
  const results = runs.flatMap((run) => findingsOf(run, origin));
  if (runs.length === 0) return { results, incomplete: "the report holds no run of any tool" };
  const incomplete = present(runs.map((run) => whyUnfinished(run, origin))).join("\n");
  return incomplete ? { results, incomplete } : { results };
}

export const sarif: Format = { name: "sarif", title: "SARIF", lint: true, parse };
