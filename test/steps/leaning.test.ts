import { expect, test } from "vitest";
import { leaningOn } from "../../src/loop/steps/leaning.ts";

const OLD = 'import { tax } from "./tax.js";\n';
const gains = (before, line) => [{ path: "a", texts: { before, after: `${before}${line}\n` } }];

test.each([
  ['import { tax, fee } from "./tax.js";', "check(fee);", true],
  ['import * as fees from "./fee.js";', "check(fees.all);", true],
  ["from shop import fee", "assert fee", true],
  ["async function cart() {", "await cart();", true],
  ['import { tax, fee } from "./tax.js";', "check(tax);", false],
  ['import * as fees from "./fee.js";', 'check("fees" as text);', false],
  ["if (fee === 4) pass(); else", "if (fee) check();", false],
  ["  const inner = 1;", "const inner = 2;", false],
])("after %j, whether %j leans on it", (earlier, later, expected) => {
  expect(leaningOn(gains(OLD, earlier), gains(`${OLD}${earlier}\n`, later))).toEqual(expected ? ["a"] : []);
});
