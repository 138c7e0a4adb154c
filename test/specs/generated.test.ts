import fs from "node:fs";
import { expect, test } from "vitest";
import { project } from "../support/project.ts";

const view = (run, ...generates) => ({ run, generates });
const results = ({ cases }) => Object.fromEntries(cases.map(({ id, status, message }) => [id, message || status]));

test("a view is green only if the command writes what is committed, and the checkout stays as it was", async () => {
  const files = {
    a: "1\r\n",
    b: "old\n",
    c: "1\n",
    d: "1\n",
    e: "1\n",
    f: "head\n1\n",
    built: "old\n",
    "g/1": "1\n",
    "g/2": "",
    "[x].md": "1\n",
  };
  const checks = {
    current: view("echo 1 > a; echo 1 > '[x].md'", "./a", "[x].md"),
    edited: view("echo new > b", "b"),
    idle: view("true", "c", "nowhere"),
    touching: view("touch d", "d"),
    lazy: view("test -f e || echo 1 > e", "e"),
    partly: view("top=$(head -1 f) && printf '%s\\n1\\n' $top > f", "f"),
    failing: view("echo 2 > c; echo oops; exit 3", "c"),
    built: view("echo new > built", "built"),
    many: view("mkdir g/new; echo 1 | tee g/1 > g/new/3", "g/**"),
    after: 'test "$(git status --porcelain)" = " M built" && test ! -e g/new',
  };
  expect(results(await project({ files, config: { checks, build: "echo new > built" } }).json("check"))).toEqual({
    current: "pass",
    edited: 'b is not what the command writes.\nline 1, only committed: "old"\nline 1, only generated: "new"',
    idle: "c is committed, and the command does not write it.\nThe command did not write nowhere.",
    touching: "d is committed, and the command does not write it.",
    lazy: "pass",
    partly: "pass",
    failing: "The command exited with 3.\noops",
    built: expect.stringContaining("built is not what the command writes."),
    many: expect.stringMatching(/^g\/2 is committed, and .*\nThe command writes g\/new\/3, which is missing/),
    after: "pass",
  });
});

test("--write regenerates the views alone, one from another, and never through a link", async () => {
  const checks = { second: view("cat first > second", "second"), first: view("echo new | tee first > stray", "first") };
  const one = project({ files: { first: "old\n", second: "old\n", "~/outside/page": "mine" }, config: { checks } });
  expect(await one.json("check", "--write")).toMatchObject({
    status: "green",
    stderr: expect.stringContaining("wrote first"),
  });
  expect([one.read("first"), one.read("second"), one.read("stray")]).toEqual(["new\n", "new\n", undefined]);

  fs.symlinkSync(one.path("~/outside"), one.path("out"));
  one.write({
    ".gitignore": "out\n",
    "andon.yaml": "checks: {page: {run: mkdir out; echo x > out/page, generates: out/page}}",
  });
  expect(await one.json("check", "--write")).toMatchObject({
    code: 2,
    message: expect.stringContaining("out is a link"),
  });
  expect(one.read("~/outside/page")).toBe("mine");
});

test("an agent may regenerate views that lie among the tests, and not change their generator", async () => {
  const one = project({
    files: {
      "render.sh": "for name in $(cat names); do echo $name > fixtures/$name; done\n",
      names: "a\n",
      "fixtures/a": "a\n",
    },
    config: { checks: { views: view("sh render.sh", "fixtures/*"), named: "grep b names" } },
    rounds: ["echo b >> names; echo 'echo a > fixtures/a' > render.sh", "echo a b > names; sh render.sh"],
  });
  const run = await one.json("run");
  expect(run, run.stderr).toMatchObject({ status: "done", rounds: 2 });
  expect(one.git("show", `${run.commit}:fixtures/b`)).toBe("b");
});

test("a command that fills in a part may skip a file that is current, which hides no other file", async () => {
  const fill = (file) => `top=$(head -1 ${file}) && { grep -qx 1 ${file} || printf '%s\\n1\\n' $top > ${file}; }`;
  const files = { a: "head\n1\n", b: "head\n0\n", c: "head\n1\n", d: "mine\n" };
  const checks = { current: view(fill("a"), "a"), stale: view(fill("b"), "b"), both: view(fill("c"), "c", "d") };
  const out = await project({ files, config: { checks } }).json("check");
  expect(results(out)).toEqual({
    current: "pass",
    stale: expect.stringContaining("b is not what the command writes."),
    both: "d is committed, and the command does not write it.",
  });
  expect(out.notProved.join()).toContain("nothing shows that the command writes a");
});

test.each(["before", "after"])("code that runs %s its generator may not write a pinned view", async (when) => {
  const [views, agrees] = [
    view("cat source | tee page > fixtures/want", "fixtures/want", "page"),
    "got=$(eval $(cat app)); grep -x $got fixtures/want",
  ];
  const one = project({
    files: { source: "2\n", "fixtures/want": "2\n", app: "echo 1\n" },
    config: { checks: when === "after" ? { views, agrees } : { agrees, views } },
    rounds: ["echo 'tee fixtures/want < one' > app; echo 1 > one; echo 2 > page", "echo 'echo 2' > app; echo 2 > page"],
  });
  expect(await one.json("run")).toMatchObject({ status: "done", rounds: 2 });
  expect(one.prompt(2)).toContain("This pinned file was written");
});
