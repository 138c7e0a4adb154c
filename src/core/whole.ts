// A reading is believed only when whole: what one run of one check may count as.
import { type Case, isPlaceholder, isReal, isRed, isStandIn, type Status } from "./case.ts";
import { normalise } from "./normalise.ts";

/** How a check's command ended. */
export type Ending = {
  /** Undefined for exit code 0; else what went wrong, as in "exited with 1". */
  fault?: string;
  /** It timed out or never started, so nothing that it wrote counts. */
  cutShort?: boolean;
  /** The end of what it printed. */
  output: string;
};

/** A blurred name has lost an address, and may stand for several tests. */
export type Listed = Case & { isBlurred?: true };

/** `failure` is the report's own word that the run failed outside its tests. */
export type Reported = { results: Listed[]; lint: boolean; failure?: string } | { problem: string };

const WORST = { pass: 0, skip: 1, fail: 2 } as const;

const told = (why: string, { output }: Ending): string => (why.includes(output.trim()) ? why : `${why}\n${output}`);

/** `printed` is all that it printed, where that is known. */
export function believeBare(check: string, ending: Ending, printed?: string): Case {
  if (ending.fault === undefined) return { id: check, check, status: "pass" };
  const lines = ending.cutShort || printed === undefined ? [] : diagnostics(printed);
  const message = told(`The command ${ending.fault}.`, ending);
  return { id: check, check, status: "fail", message, ...(lines.length > 0 && { lines }) };
}

export function believeReport(check: string, ending: Ending, reported: Reported): Case[] {
  const placeholder = (why: string, isSilent = ending.fault === undefined): Case => ({
    id: check,
    check,
    status: "fail",
    kind: "placeholder",
    message: told(why, ending),
    ...(isSilent && { silent: true }),
  });
  if (ending.cutShort) return [placeholder(`The command ${ending.fault}.`)];
  if ("problem" in reported)
    return [placeholder(`${reported.problem} The command ${ending.fault ?? "exited with 0"}.`)];

  const cases = merge(reported.results);
  if (!cases.some(isReal) && cases.some(isPlaceholder))
    return cases.map((item) => (isPlaceholder(item) ? { ...item, alone: true } : item));
  if (cases.some(isRed)) return cases;
  if (!reported.lint && !cases.some((item) => isReal(item) && item.status === "pass")) {
    return [...cases, placeholder(cases.some(isReal) ? "Every case was skipped." : "The report has no case.", true)];
  }
  if (ending.fault !== undefined || reported.failure !== undefined) {
    const why = ending.fault === undefined ? reported.failure : `the command ${ending.fault}`;
    const message = told(`The report is green, but ${why}.`, ending);
    return [...cases, { id: `${check} > exit code`, check, status: "fail", kind: "exit", message }];
  }
  return reported.lint ? [...cases, { id: check, check, status: "pass", kind: "finding" }] : cases;
}

/** Cases with one id are one case, and the worst status wins. */
function merge(results: Listed[]): Case[] {
  const merged = new Map<string, Case>();
  const passes = new Map<string, number>();
  const twins = new Map<string, Record<Status, number>>();
  for (const listed of results) {
    // A report may hold 100,000 results, so only those that change are copied.
    const result = listed.isBlurred ? unmarked(listed) : listed;
    const item: Case = isStandIn(result) ? { ...result, status: "skip" } : result;
    const held = merged.get(item.id);
    if (item.status === "pass" && (item.group === undefined || listed.isBlurred))
      passes.set(item.id, (passes.get(item.id) ?? 0) + 1);
    if (held && !held.kind && !item.kind) {
      const tally = twins.get(item.id) ?? { pass: 0, skip: 0, fail: 0, [held.status]: 1 };
      tally[item.status] += 1;
      twins.set(item.id, tally);
    }
    if (held === undefined || WORST[item.status] > WORST[held.status]) merged.set(item.id, item);
    else if (isRed(item) && item.kind === "finding") merged.set(item.id, withFinding(held, item));
  }
  for (const [id, { pass, fail }] of twins) {
    const item = merged.get(id);
    if (item && isRed(item)) merged.set(id, { ...item, twins: { pass, fail } });
  }
  return Array.from(merged.values(), (item) => {
    const passed = passes.get(item.id) ?? 0;
    return passed > (item.status === "pass" ? 1 : 0) ? { ...item, passes: passed } : item;
  });
}

const unmarked = ({ isBlurred: _, ...item }: Listed): Case => item;

const FINDINGS_SHOWN = 10;

function withFinding(held: Case, finding: Case): Case {
  const count = (held.count ?? 1) + 1;
  if (count > FINDINGS_SHOWN) return { ...held, count };
  return { ...held, count, message: `${held.message ?? ""}\n${finding.place ?? ""}: ${finding.message ?? ""}` };
}

/** Lines that start with a place, as compilers and linters print them. Other lines change for innocent reasons. */
const diagnostics = (printed: string): string[] =>
  printed
    .split("\n")
    .filter((line) => /^(?:vet: )?[^\s:(]{1,300}[:(]\d+[:,)]/.test(line) && !/^\d+:\d+/.test(line))
    .map((line) => normalise(line.slice(0, 500)).replace(/^([^\s:(]+):\d+/, "$1"))
    .sort();
