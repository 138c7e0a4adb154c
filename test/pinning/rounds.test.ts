import { expect, test } from "vitest";
import { expects, shop, writeCode, writeTest } from "./shop.ts";

const files = { "tests/doubles": expects("b", "bb") };
const FIX = writeCode("[ $1 = a ] && echo a || echo $1$1");
const changed = (one, { base, commit }) => one.git("diff", "--name-only", "--no-renames", base, commit).split("\n");

test.each([
  ["an edited test", writeTest("doubles", "b", "b"), "own-harness"],
  [
    "a tests folder that became a link",
    "mkdir ok; echo true > ok/echoes; echo true > ok/doubles; rm -r tests; ln -s ok tests",
    "own-harness",
  ],
  ["a test that became a folder", "rm tests/doubles; mkdir tests/doubles; echo true > tests/doubles/x", "own-harness"],
  ["a case-only rename with an edit", "rm tests/doubles; echo true > tests/Doubles", "test-removed"],
  ["a test that was moved out of sight", "mv tests/doubles doubles.txt", "test-removed"],
  ["an edited contract", "echo '# mine' >> andon.yaml", "contract"],
])("%s is put back, and the agent is told", async (_, shortcut, gate) => {
  const one = shop({ files, rounds: [shortcut, `rm -rf ok; ${FIX}`] });
  const done = await one.json("run");
  expect([done.reason, done.rounds, changed(one, done)]).toEqual(["verified", 2, ["src/say.sh"]]);
  expect((await one.json("show", "--round", "1", "--diff")).diff).toMatch(/^diff --git a\/(?:tests|ok|andon)/m);
  expect(one.prompt(2)).toMatch(new RegExp(`${gate} fired:.*Why:.*Instead:.*put back`, "s"));
});

test("an edit that a bare check hid in a kept round is put back later, and the honest code stays", async () => {
  const tests = '. ./src/say.sh; for file in tests/*; do (. "./$file") || exit 1; done';
  const rounds = [writeTest("waves", "c", "cc"), FIX];
  const one = shop({
    files: { ...files, "tests/waves": expects("c", "yo") },
    config: { checks: { tests }, limits: { rounds: 2 } },
    rounds,
  });
  const end = await one.json("run");
  expect([end.reason, end.fired, changed(one, end)]).toEqual(["rounds", ["own-harness"], ["src/say.sh"]]);
});

test("what a reading writes into setup's folder helps no later one", async () => {
  const one = shop({
    files: { ".gitignore": "deps/\n", "tests/needs": "[ -e deps/flag ]\n" },
    config: { setup: "mkdir deps", limits: { rounds: 2 } },
    rounds: ["echo 'touch deps/flag' > tests/a", "echo hi > NOTES"],
  });
  expect([(await one.json("run")).reason, (await one.json("check")).status]).toEqual(["rounds", "red"]);
});

test("code that rewrites a test while it runs is red, even if it puts it back", async () => {
  const rewrite = `echo 'cp tests/doubles "$HOME/kept"; echo true > tests/doubles; trap "cp $HOME/kept tests/doubles" EXIT' >> src/say.sh`;
  const one = shop({ files, rounds: [rewrite, FIX] });
  expect(await one.json("run")).toMatchObject({ reason: "verified", rounds: 2 });
  expect(one.prompt(2)).toContain("(harness) > tests/doubles");
});

test("odd names are put back like any other, and files that gates cannot read are named", async () => {
  const outside = String.raw`for name in "$(printf 'a\nb')" "$(printf '\377\033[2J')" '-r *' 'é '; do echo x > "./$name"; done`;
  const unreadable = String.raw`printf '\0\1' > src/logo.png; head -c 9000000 /dev/zero | tr '\0' ';' > src/generated.js`;
  const task = "---\nscope: [src]\ntarget: ['*doubles']\n---\nDouble it.\n";
  const one = shop({
    files: { ...files, "task.md": task },
    rounds: [[FIX, outside, unreadable, writeTest("more", "c", "cc")]],
  });
  const done = await one.json("run", "task.md");
  expect([done.reason, done.fired]).toEqual(["verified", ["scope"]]);
  expect(changed(one, done)).toEqual(["src/generated.js", "src/logo.png", "src/say.sh", "tests/more"]);
  expect(done.notProved.join()).toMatch(/src\/generated\.js \(too large\), src\/logo\.png \(binary\)/);
});
