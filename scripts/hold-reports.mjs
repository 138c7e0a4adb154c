// Holds the report parsers against a folder of reports and its expected.json: node scripts/hold-reports.mjs <folder>
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { build } from "esbuild";

const NAMES = { "go-test-json": "go", "jest-json": "jest", "mocha-json": "mocha" };

async function load(index) {
  const folder = mkdtempSync(join(tmpdir(), "andon-formats-"));
  const outfile = join(folder, "formats.cjs");
  try {
    const entry = fileURLToPath(new URL(index, import.meta.url));
    await build({ entryPoints: [entry], bundle: true, platform: "node", outfile });
    return (await import(pathToFileURL(outfile))).default;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const count = (results, status) => results.filter((result) => result.status === status).length;

function lintFacts({ results }, expected) {
  const levels = {};
  for (const { message } of results) {
    const [level] = message.split(":");
    levels[level] = (levels[level] ?? 0) + 1;
  }
  // `withSuppressions` also counts rejected ones, which stay findings here, so it is only an upper bound.
  const suppressedWithinBound = count(results, "skip") <= expected.withSuppressions;
  return [
    { results: results.length, levels, suppressedWithinBound },
    { results: expected.results, levels: expected.levels, suppressedWithinBound: true },
  ];
}

function testFacts({ results, incomplete }, expected, format) {
  // For Go, expected.json counts events about tests, and a package's placeholder is none.
  const counted = format.name === "go" ? results.filter((result) => !result.kind) : results;
  const got = {
    passed: count(counted, "pass"),
    failed: count(counted, "fail"),
    skipped: count(counted, "skip"),
    incomplete: incomplete !== undefined,
  };
  const listed = expected.passed + expected.failed + expected.skipped;
  const want = {
    passed: expected.passed,
    failed: expected.failed,
    // CTRF's "other" is neither a pass nor a failure, which is what skip means here.
    skipped: expected.skipped + (expected.other ?? 0),
    incomplete: !!expected.bailOut || (listed === 0 && expected.headerClaimsTests > 0),
  };
  if ("failedPackages" in expected) {
    got.failedPackages = new Set(results.filter((result) => result.status === "fail").map(({ group }) => group)).size;
    want.failedPackages = expected.failedPackages;
  }
  if (format.name === "junit") {
    got.repeatedIds = results.length - new Set(results.map(({ path }) => path.join(" > "))).size;
    // expected.json tells cases apart by class and name alone. Ids use the suite and file too, so fewer may repeat.
    want.repeatedIds = Math.min(got.repeatedIds, expected.repeatedIds ?? 0);
  }
  return [got, want];
}

function coverageFacts({ files }, expected) {
  const total = (key) => [...files.values()].reduce((sum, lines) => sum + lines[key].length, 0);
  return [
    { files: files.size, lines: total("ran") + total("missed"), linesHit: total("ran") },
    { files: expected.files ?? files.size, lines: expected.lines, linesHit: expected.linesHit },
  ];
}

function facts(format, text, expected, origin) {
  let report;
  try {
    report = format.parse(text, origin);
  } catch (error) {
    // Only a refusal carries a line; anything else is a crash.
    return [
      error.line ? { malformed: true } : { crashed: error.message },
      expected.malformed ? { malformed: true } : {},
    ];
  }
  if (expected.malformed) return [{ malformed: false }, { malformed: true }];
  if (report.files) return coverageFacts(report, expected);
  return format.lint ? lintFacts(report, expected) : testFacts(report, expected, format);
}

if (process.argv.length !== 3) {
  console.error("usage: node scripts/hold-reports.mjs <folder with reports and expected.json>");
  process.exit(2);
}
const folder = resolve(process.argv[2]);
const read = (file) => readFileSync(join(folder, file), "utf8");
const { formats } = await load("../src/checks/formats/index.ts");
const { coverageFormats } = await load("../src/checks/coverage/index.ts");
const tally = { passed: 0, failed: 0 };
for (const [file, expected] of Object.entries(JSON.parse(read("expected.json")))) {
  const format = [...formats, ...coverageFormats].find(
    ({ name }) => name === (NAMES[expected.format] ?? expected.format),
  );
  if (!format) {
    console.log(`not held  ${file}: andon does not read ${expected.format}`);
    continue;
  }
  const [got, want] = facts(format, read(file), expected, { root: folder, dir: folder });
  const holds = isDeepStrictEqual(got, want);
  tally[holds ? "passed" : "failed"]++;
  console.log(holds ? `ok        ${file}` : `FAILED    ${file}: ${JSON.stringify(got)}, not ${JSON.stringify(want)}`);
}
console.log(`${tally.passed} passed, ${tally.failed} failed`);
process.exitCode = tally.failed > 0 ? 1 : 0;
