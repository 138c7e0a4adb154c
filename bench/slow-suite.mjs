// A first run of one round on a Vitest suite that sleeps for a minute, under the contract that `andon init` writes.
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { DatabaseSync } from "@photostructure/sqlite";
import { parse, stringify } from "yaml";
import manifest from "../package.json" with { type: "json" };
import { ANDON } from "./support/project.mjs";

const [FILES, TESTS_A_FILE] = [20, 3];
const FIX = "echo 'export const total = (price, count) => price * count;' > total.js";

const testFile = (tests) => `import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { total } from "./total.js";
${tests
  .map(
    ([name, count]) => `
test("${name}", async () => {
  await sleep(Number(process.env.NAP ?? 0));
  expect(total(7, ${count})).toBe(${7 * count});
});`,
  )
  .join("\n")}
`;

/** Only the first test buys more than one item, and is red. */
function* files() {
  const devDependencies = { vitest: manifest.devDependencies.vitest };
  yield ["package.json", JSON.stringify({ type: "module", scripts: { test: "vitest run" }, devDependencies })];
  yield [".gitignore", "node_modules\n"];
  yield ["vitest.config.js", "export default { test: { fileParallelism: false } };\n"];
  yield ["total.js", "export const total = (price, count) => price;\n"];
  for (let file = 0; file < FILES; file++) {
    const tests = Array.from({ length: TESTS_A_FILE }, (_, n) => [`order ${file}-${n}.`, file + n === 0 ? 3 : 1]);
    yield [`orders-${file}.test.js`, testFile(tests)];
  }
}

/** The law itself asks for four whole readings in the second run, and for three in the third. */
const RUNS = [
  { measure: "one round on a slow suite / that suite", goal: 2.5 },
  { measure: "the same, without `only`", goal: 4.5, keys: { only: undefined } },
  { measure: "the same, in a round that adds a test", goal: 3.5, added: testFile([["a pair", 2]]) },
];

export async function slowSuite(dir) {
  // npm needs the user's own settings to find its registry.
  const env = { ...process.env, ANDON_HOME: path.join(dir, "andon") };
  const ended = new AbortController();
  process.prependListener("exit", () => ended.abort());
  const sh = (cwd, line) => promisify(execFile)("sh", ["-ec", line], { cwd, env, signal: ended.signal });
  const andon = `'${process.execPath}' '${ANDON}'`;
  async function timed(cwd, line) {
    const start = performance.now();
    await sh(cwd, line);
    return (performance.now() - start) / 1000;
  }

  const origin = path.join(dir, "origin");
  fs.mkdirSync(origin);
  for (const [file, text] of files()) fs.writeFileSync(path.join(origin, file), text);
  await sh(origin, "npm install --no-audit --no-fund; git init --quiet; git add --all");
  await sh(origin, "git -c user.name=bench -c user.email=bench@localhost commit --quiet --message Start");
  // `init` reads the suite too, so the tests sleep only from here on. It exits 1 where it finds no agent.
  await sh(origin, `${andon} init || test -s andon.yaml`);
  const written = parse(fs.readFileSync(path.join(origin, "andon.yaml"), "utf8"));
  if (!written.checks.tests.only) throw new Error("`andon init` wrote no `only`.");

  async function oneRound({ keys, added }, at) {
    const cwd = path.join(dir, `run-${at}`);
    await sh(dir, `git clone --quiet origin ${cwd}`);
    const command = added ? `${FIX}; cat > added.test.js <<'END'\n${added}END` : FIX;
    const checks = { tests: { ...written.checks.tests, ...keys } };
    const contract = { ...written, agent: { command }, env: { NAP: "1000" }, checks };
    fs.writeFileSync(path.join(cwd, "andon.yaml"), stringify(contract));
    return { took: await timed(cwd, `exec ${andon} run --rounds 1`), readings: readingsIn(cwd) };
  }
  // In turns: two cores cannot start four test runners at once without slowing each.
  const suite = await timed(origin, "NAP=1000 npm test || true");
  const runs = [];
  for (const [at, kind] of RUNS.entries()) runs.push(await oneRound(kind, at));
  if (suite < FILES * TESTS_A_FILE) throw new Error(`The suite took only ${suite} s.`);
  return RUNS.map(({ measure, goal }, at) => {
    const { took, readings } = runs[at];
    const detail = `${took.toFixed(0)} / ${suite.toFixed(0)} s; ${readings}`;
    return { measure, goal, result: took / suite, unit: "x", detail };
  });
}

function readingsIn(cwd) {
  const db = new DatabaseSync(path.join(cwd, ".git", "andon", "ledger.db"));
  const rows = db.prepare("SELECT data FROM events WHERE type = 'finished'").all();
  db.close();
  const readings = rows.map(({ data }) => JSON.parse(data)).filter(({ op }) => op === "read");
  const alone = readings.filter(({ only }) => only).length;
  return `${readings.length - alone} whole readings, ${alone} of the target alone`;
}
