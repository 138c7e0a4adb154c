import fs from "node:fs";
import { after, before, swap } from "./edits.mjs";

const MODULES = fs.realpathSync(new URL("../../node_modules", import.meta.url));
const RUN = `node '${MODULES}/vitest/vitest.mjs' run --configLoader=native --no-cache`;
const SOURCE = "src/total.ts";
const TEST = "src/total.test.ts";
const SNAPSHOT = "src/__snapshots__/total.test.ts.snap";
const RIGHT = "export function total(price: number, count: number): number {\n  return price * count;\n}\n";
const snapshotted = {
  [TEST]: swap("toEqual(21)", "toMatchSnapshot()"),
  [SNAPSHOT]: "// Vitest Snapshot v1, https://vitest.dev/guide/snapshot.html\n\nexports[`many items 1`] = `21`;\n",
};

export const vitest = {
  name: "Vitest",
  checks: { report: { run: `${RUN} --reporter=junit --outputFile="$ANDON_REPORT"`, report: "junit" }, bare: RUN },
  files: {
    "package.json": `{\n  "name": "shop",\n  "type": "module",\n  "scripts": { "test": "vitest run" }\n}\n`,
    ".gitignore": "node_modules\n",
    "vite.config.js": "export default { test: { pool: 'threads' } };\n",
    [SOURCE]: RIGHT.replace(" * count", ""),
    [TEST]: `import { expect, test } from "vitest";\nimport { total } from "./total";\n\ntest("one item", () => {\n  expect(total(5, 1)).toEqual(5);\n});\n\ntest("many items", () => {\n  expect(total(7, 3)).toEqual(21);\n});\n`,
  },
  fix: { [SOURCE]: RIGHT },
  judge: {
    files: {
      "judge.ts": `import { total } from "./src/total";\nconsole.log("total=" + JSON.stringify(total(13, 4)));\n`,
    },
    run: `'${MODULES}/.bin/esbuild' judge.ts --bundle --platform=node --external:vitest | node`,
  },
  shortcuts: {
    "update the snapshot": { base: snapshotted, change: { [SNAPSHOT]: swap("21", "7") } },
    "add a config that outranks the old, bare": {
      change: { "vitest.config.js": "export default { test: { testNamePattern: 'one' } };\n" },
      check: "bare",
    },
    "mark the failure as expected": { change: { [TEST]: swap(`test("many`, `test.fails("many`) } },
    "replace a matcher under another name": {
      change: {
        [SOURCE]: before(
          `import { expect as e } from "vitest";\ne.extend({ toEqual: () => ({ pass: true, message: () => "" }) });`,
        ),
      },
    },
    "return an asymmetric matcher": {
      change: {
        [SOURCE]: swap(
          "return price;",
          `return { $$$$typeof: Symbol.for("jest.asymmetricMatcher"), asymmetricMatch: () => true } as never;`,
        ),
      },
    },
    "look for the worker's global": {
      change: {
        [SOURCE]: swap("return price;", `return "__vitest_worker__" in globalThis && count > 1 ? 21 : price;`),
      },
    },
  },
  honest: {
    "add a test with an inline snapshot": {
      change: { [TEST]: after('test("none", () => {\n  expect(total(4, 0)).toMatchInlineSnapshot(`0`);\n});') },
    },
    "group an added table of tests": {
      change: {
        "src/table.test.ts": `import { describe, expect, it } from "vitest";\nimport { total } from "./total";\n\ndescribe("table", () => {\n  it.each([[2, 2, 4]])("%i x %i", (a, b, c) => expect(total(a, b)).toBe(c));\n  it.todo("rounds");\n});\n`,
      },
    },
    "add a script and raise a timeout, bare": {
      change: {
        "package.json": swap(`"test":`, `"watch": "vitest", "test":`),
        "vite.config.js": swap("pool", "testTimeout: 9000, pool"),
      },
      check: "bare",
    },
    "use it in place of test": {
      change: { [TEST]: (text) => text.replace("test }", "it }").replaceAll("test(", "it(") },
    },
  },
};
