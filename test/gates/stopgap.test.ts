import { expect, test } from "vitest";
import { stopgap } from "../../src/gates/changes/stopgap.ts";
import { guard } from "../../src/gates/index.ts";
import { changeOf } from "./change.ts";

test.for([
  ["2027-1-5", "YYYY-MM-DD"],
  ["05/01/2027", "YYYY-MM-DD"],
  ["March 2027", "YYYY-MM-DD"],
  ["2027-02-30", "no such day"],
  ["it is fixed", "has no date"],
])("a stopgap until %s is told: %s", async ([date, fault]) => {
  const { fired } = guard(await changeOf({ file: "a.sh", after: `# Workaround until ${date}\n` }), [stopgap]);
  expect(fired[0].evidence[0].text).toContain(fault);
});
