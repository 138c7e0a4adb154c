// Reads the coverage that a check's command wrote, and keeps what it says of a change.
import fs from "node:fs";
import path from "node:path";
import { type Coverage, overlap, type Span } from "../../core/proof/coverage.ts";
import { oneLine, plain } from "../../core/values/text.ts";
import { filesAt } from "../../workspace/environment.ts";
import type { Bench, Measured } from "../bench.ts";
import type { Check } from "../check.ts";
import { type Origin, ReportError } from "../formats/format.ts";
import { measure } from "../measure.ts";
import { filesFrom, REPORT_BYTES } from "../report.ts";
import { linesFor, type Profile } from "./format.ts";
import { coverageFormats, coverageGlobs } from "./index.ts";
import { locator } from "./places.ts";

/** The tree's files, and the lines that the change added to each. */
export type Extent = { files: ReadonlySet<string>; added: ReadonlyMap<string, Span[]> };

type Written = { place: string; name: string };

const stampOf = (file: string): string => {
  const stats = fs.statSync(file, { bigint: true, throwIfNoEntry: false });
  return [stats?.ino, stats?.ctimeNs, stats?.size].join();
};

/** `measure`, with `$ANDON_COVERAGE` set for a check that has `coverage`. That is read only where `extent` is given. */
export async function measureCovered(
  check: Check,
  bench: Bench,
  ids: string[] | undefined,
  extent: (() => Promise<Extent>) | undefined,
): Promise<Measured> {
  if (!check.coverage) return measure(check, bench, ids);
  const origin = { root: bench.root, dir: path.join(bench.project, check.dir ?? ".") };
  const scratch = bench.scratch();
  const outbox = path.join(scratch, "coverage");
  const globs = coverageGlobs(check);
  const matches = (): string[] => filesFrom({ ...check, from: globs }, origin.dir).sort();
  // A file that is there already is not removed, as a report is: the glob may match a test's fixture.
  const stale = new Map(extent ? matches().map((file) => [file, stampOf(file)]) : []);
  const env = { ...bench.env, ANDON_COVERAGE: outbox };
  const measured = await measure(check, { ...bench, env, scratch: () => scratch }, ids);
  if (!extent) return measured;

  const safe = (text: string): string => bench.mask(plain(text));
  const gathered = async (): Promise<Omit<Coverage, "check">> => {
    const fresh = matches().filter((file) => stale.get(file) !== stampOf(file));
    const written = [
      ...filesAt(outbox).map((place) => ({ place, name: place.replace(outbox, "$ANDON_COVERAGE") })),
      ...fresh.map((place) => ({ place, name: path.relative(origin.root, place) })),
    ].filter(({ place }) => fs.statSync(place).isFile());
    if (written.length > 0) return gather(written, origin, await extent());
    const where = globs.length > 0 ? globs.join(" or ") : "$ANDON_COVERAGE";
    return { files: [], problem: `its command did not write ${where}` };
  };
  const { files, problem } = await gathered().catch(({ message }: Error) => ({ files: [], problem: message }));
  const coverage = {
    check: check.name,
    files: files.map((entry) => ({ ...entry, file: safe(entry.file) })),
    problem: problem && oneLine(safe(problem), 300),
  };
  return { ...measured, coverage };
}

function gather(written: Written[], origin: Origin, extent: Extent): Omit<Coverage, "check"> {
  if (written.reduce((sum, { place }) => sum + fs.statSync(place).size, 0) > REPORT_BYTES) {
    return { files: [], problem: `${written[0]?.name} is larger than the limit of ${REPORT_BYTES / 2 ** 20} MB` };
  }
  const locate = locator(origin, extent.files);
  const kept: Profile["files"] = new Map();
  const problems: string[] = [];
  for (const { place, name } of written) {
    const profile = profileIn(new TextDecoder().decode(fs.readFileSync(place)), name);
    if (typeof profile === "string") {
      problems.push(profile);
      continue;
    }
    let isOurs = false;
    for (const [spelled, { ran, missed }] of profile.files) {
      const file = locate(spelled, { place, sources: profile.sources });
      isOurs ||= file !== undefined;
      if (file === undefined || !extent.added.has(file)) continue;
      const lines = linesFor(kept, file);
      lines.ran = lines.ran.concat(ran);
      lines.missed = lines.missed.concat(missed);
    }
    const [first] = profile.files.keys();
    if (!isOurs) problems.push(`${name} names no file of the repository${first ? `, but ${first}` : ""}`);
  }
  const files = Array.from(kept, ([file, { ran, missed }]) => {
    const added = extent.added.get(file) ?? [];
    return { file, ran: overlap(ran, added), missed: overlap(missed, added) };
  });
  return { files, problem: problems.join("; ") || undefined };
}

/** A text is why there is none. */
function profileIn(text: string, name: string): Profile | string {
  const format = coverageFormats.find(({ start }) => start.test(text));
  if (!format) return `${name} is ${text.trim() ? "neither LCOV, Cobertura nor a Go profile" : "empty"}`;
  try {
    return format.parse(text);
  } catch (error) {
    if (!(error instanceof ReportError)) throw error;
    return `${name}:${error.line ?? 1}: not a whole ${format.title} file: ${error.message.replace(/\.$/, "")}`;
  }
}
