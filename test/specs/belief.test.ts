import { expect, test } from "vitest";
import { compare } from "../../src/checks/specs/belief/compare.ts";
import { project } from "../support/project.ts";

const told = (believed, observed, mask = (text) => text) =>
  compare(believed, observed, mask).message?.split("\n").slice(1);

test.each([
  ['{"a": 1.0, "b": [2]}', '{"b":[2],"a":1}\n'],
  ["a\r\nb\r\n", "a\nb"],
  ['["12345678901234567890", 12345678901234567890]', '["12345678901234567890",12345678901234567890]'],
])("%j agrees with %j", (believed, observed) => expect(compare(believed, observed, String)).toEqual({}));

test.each([
  ['["id", "nick", "age"]', '["id", "age"]', ['$[1]: believed, and not observed: "nick"']],
  [
    '{"a b": {"c": 1}}',
    '{"a b": {"c": "1", "d": null}}',
    ['$["a b"].c: believed 1, observed "1"', '$["a b"].d: observed, and not believed: null'],
  ],
  [
    '[{"name": "a", "n": 1}]',
    '[{"name": "b"}, {"name": "a", "n": 2}]',
    ["$[0].n: believed 1, observed 2", '$[0]: observed, and not believed: {"name": "b"}'],
  ],
  ["[1, 2]", "[2, 1]", ["$: the same items, in another order from [0] on"]],
  ["[1, 1]", "[1]", ["$[1]: believed, and not observed: 1"]],
  ["9007199254740993", "9007199254740992", ["$: believed 9007199254740993, observed 9007199254740992"]],
  ['{"__proto__": {}}', "{}", ["$.__proto__: believed, and not observed: {}"]],
  ["a\nb\nc", "a\nc \n", ['line 2, only believed: "b"', 'line 2, only observed: "c "', 'line 3, only believed: "c"']],
  ["[]", "", ["`observed` printed no JSON, so they are compared by lines", 'line 1, only believed: "[]"']],
])("%j differs from %j", (believed, observed, lines) => expect(told(believed, observed)).toEqual(lines));

test("a difference is bounded, and masked before it is cut", () => {
  const many = JSON.stringify(Array.from({ length: 50_000 }, (_, at) => at));
  expect(told(many, "[]").slice(19)).toEqual(["$[19]: believed, and not observed: 19", "and 49980 more"]);
  expect(told(`${"x".repeat(197)}hunter2`, "y", (text) => text.replace("hunter2", "***"))[0]).not.toContain("hun");
  expect(told("[".repeat(100_000) + "]".repeat(100_000), `${"[".repeat(100_000)}1${"]".repeat(100_000)}`)[0]).toMatch(
    /too deeply/,
  );
});

test("both commands must work, and two empty outputs prove nothing", async () => {
  const checks = {
    failing: { believed: "exit 1", observed: "echo down >&2; exit 2" },
    empty: { believed: "true", observed: "echo", require: "proved" },
    same: { believed: "echo a", observed: "echo noise >&2; echo a" },
  };
  const { cases } = await project({ config: { checks } }).json("check");
  expect(Object.fromEntries(cases.map(({ id, status, message }) => [id, message || status]))).toEqual({
    failing: "`believed` exited with 1.\n`observed` exited with 2.\ndown",
    empty: expect.stringContaining("both outputs are empty"),
    same: "pass",
  });
});
