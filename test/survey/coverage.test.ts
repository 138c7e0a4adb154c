// Coverage files as tools write them, through a real command.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { expect, test } from "vitest";
import { measureCovered } from "../../src/checks/coverage/collect.ts";
import { project } from "../support/project.ts";

const SOURCES = ["a.js", "api/a.js", "api/web/a.js", "api/src/a.py"];

/** The check runs in `api`, and lines 2 and 3 of every source file are new. */
async function covered(run, coverage, files = {}) {
  const shop = project({ files, commit: false });
  shop.write({ "api/web/coverage/.keep": "" });
  const bench = {
    root: shop.dir,
    project: shop.dir,
    env: shop.env,
    mark: { id: randomBytes(8).toString("hex"), file: shop.path("~/mark") },
    mask: (text) => text,
    scratch: () => fs.mkdtempSync(`${shop.home}/`),
  };
  const extent = async () => ({ files: new Set(SOURCES), added: new Map(SOURCES.map((file) => [file, [[2, 3]]])) });
  const measured = await measureCovered({ name: "tests", run, dir: "api", coverage }, bench, undefined, extent);
  expect(measured.cases).toMatchObject([{ status: "pass" }]);
  return measured.coverage;
}

const lcov = (name) => `printf "SF:${name}\\r\\nDA:1,0\\r\\nDA:2,5\\r\\nDA:3,0\\r\\nDA:4,1\\r\\nend_of_record\\r\\n"`;
const only = (file) => ({ check: "tests", files: [{ file, ran: [[2, 2]], missed: [[3, 3]] }] });

test.for([
  ["$PWD/web/a.js", "lcov.info", "api/web/a.js"],
  ["file://$PWD/a.js", "lcov.info", "api/a.js"],
  ["a.js", "lcov.info", "api/a.js"],
  ["../a.js", "lcov.info", "a.js"],
  ["api/web/a.js", "lcov.info", "api/web/a.js"],
  ["a.js", "web/coverage/lcov.info", "api/web/a.js"],
])("%s in %s is %s, and only changed lines are kept", async ([name, place, file]) => {
  const stale = { [`api/${place}`]: "", "api/old/lcov.info": "not coverage" };
  expect(await covered(`${lcov(name)} > ${place}`, ["**/lcov.info"], stale)).toEqual(only(file));
});

test("Cobertura's names count from its sources", async () => {
  const xml = `<?xml version="1.0" ?><!DOCTYPE coverage SYSTEM "coverage-04.dtd">
    <coverage><sources><source>/elsewhere</source><source>$PWD/src</source></sources><classes><class filename="a.py">
    <lines><line number="2" hits="1"/><line number="3" hits="0"/></lines></class></classes></coverage>`;
  expect(await covered(`cat > "$ANDON_COVERAGE" <<END\n${xml}\nEND`, ["cobertura"])).toEqual(only("api/src/a.py"));
});

test.for([
  [":", "c is empty"],
  ["echo '{}'", "c is neither LCOV, Cobertura nor a Go profile"],
  ["echo '<coverage><class'", "c:2: not a whole Cobertura file: malformed XML"],
  ["echo '<report/>'", "the root is <report>, not <coverage>"],
  ["printf 'mode: set\\na.go:1.1,2'", "c:2: not a whole Go coverage file"],
  ["printf 'SF:a.js\\nDA:x\\nend_of_record'", "c:2: not a whole LCOV file"],
  [lcov("/app/a.js"), "c names no file of the repository, but /app/a.js"],
  ["dd if=/dev/null bs=1048576 seek=129 of=c", "c is larger than the limit of 128 MB"],
])("%s gives a problem and no red case", async ([line, problem]) => {
  expect(await covered(`${line} > c`, ["c"])).toMatchObject({ files: [], problem: expect.stringContaining(problem) });
});
