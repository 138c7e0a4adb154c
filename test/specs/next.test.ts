import { expect, test } from "vitest";
import { project } from "../support/project.ts";

const view = { run: "echo new > VIEW.md", generates: ["VIEW.md"] };
const EXPIRED = { ".andon/facts.yaml": "least: {value: 0, verified: 2020-01-01, ttl: 1y}" };

test.for([
  ["a stale view", view, { "VIEW.md": "old\n" }, /--write .*\n {2}andon run /],
  ["a case with no witness", { run: "true", require: "proved" }, {}, /^ {2}andon check .*`counter`.*\n$/],
  [
    "an expired fact",
    { run: "echo 1", ensure: { p: "output > facts.least" } },
    EXPIRED,
    /^ {2}andon check .*renewed\n$/,
  ],
])("after %s, `check` advises what can mend it", async ([, check, files, advice]) => {
  const { stdout } = await project({ files, config: { checks: { check } } }).andon("check");
  expect(stdout.split("next:\n")[1]).toMatch(advice);
});
