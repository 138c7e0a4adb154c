import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { judgeCommit, judgePush } from "../../src/commands/gate/git.ts";
import { override } from "../../src/commands/gate/override.ts";
import { blocks } from "../../src/core/gates/firing.ts";
import { installGitHooks, lostGitHooks, removeGitHooks } from "../../src/workspace/hooks/index.ts";
import { findRepository } from "../../src/workspace/repository.ts";
import { FLOAT, floats, gated } from "./fixtures.ts";

const NONE = "0".repeat(40);

describe("beside other hooks", () => {
  const LOG = 'echo "theirs $(basename "$0") $(cat)" >> "$HOME/log"';
  const SH = `#!/bin/sh\n${LOG}\nexit 0\n`;
  const PERL = '#!/usr/bin/perl\nopen my $log, ">>", "$ENV{HOME}/log"; print $log "theirs pre-push ", <STDIN>;\n';
  const runnable = (file, text, more = "") => [{ [file]: text }, `chmod +x ${file}; ${more}`];

  test.for([
    ["a hook that exits", ...runnable(".git/hooks/pre-push", SH)],
    ["one that is not executable", { ".git/hooks/pre-push": SH }, ""],
    ["one that is not shell", ...runnable(".git/hooks/pre-push", PERL)],
    [
      "a link to a neighbour",
      { ".git/hooks/all": '#!/bin/sh\n. "$(dirname "$0")/lib"\n', ".git/hooks/lib": LOG },
      "chmod +x .git/hooks/all; ln -s all .git/hooks/pre-push",
    ],
    ["the project's folder", ...runnable("hooks/pre-push", SH, "git config core.hooksPath hooks")],
    ["that folder, not in shell", ...runnable("hooks/pre-push", PERL, "git config core.hooksPath hooks")],
    ["a global folder", ...runnable("~/hooks/pre-push", SH, "git config --global core.hooksPath '~/hooks'")],
  ])("%s runs once with its input, and is left as it was", async ([, files, setup]) => {
    const shop = gated({ commit: false });
    shop.write({ ...files, "~/refs": "a ref\n" });
    shop.sh(setup);
    const shared = () => shop.sh("cat ~/.gitconfig; [ ! -d ~/hooks ] || cksum ~/hooks/*");
    const state = () => shop.sh("find . -type f -exec cksum {} + | sort; find . -type l -o -type f -perm -100 | sort");
    const [repo, before, sharedBefore] = [await findRepository(shop.dir), state(), shared()];
    await installGitHooks(repo);
    expect([(await installGitHooks(repo)).files, await lostGitHooks(repo), shared()]).toEqual([[], [], sharedBefore]);

    shop.write({ ".git/andon-hooks/launch": 'echo "andon $1 $(cat)" >> "$HOME/log"; [ ! -e "$HOME/refuse" ]' });
    const push = '"$(git rev-parse --git-path hooks)/pre-push" origin < ~/refs';
    shop.sh(push);
    expect(shop.read("~/log").trim().split("\n").sort()).toEqual(["andon pre-push a ref", "theirs pre-push a ref"]);
    expect(() => shop.sh(`touch ~/refuse; ${push}`)).toThrow();
    await removeGitHooks(repo);
    expect(state()).toBe(before);
  });
});

test.for([
  [[".config/lefthook.yml"], "lefthook-local.yml"],
  [["lefthook.yml", ".config/lefthook-local.yml"], ".config/lefthook-local.yml"],
  [["lefthook.yml", ".lefthook-local.yaml", "lefthook-local.yml"], "lefthook-local.yml"],
])("among %j, the `rc` goes into %s, which lefthook reads", async ([configs, local]) => {
  const shop = gated({ files: Object.fromEntries(configs.map((name) => [name, "colors: false\n"])) });
  const repo = await findRepository(shop.dir);
  await installGitHooks(repo);
  expect(shop.sh("grep -rl '^rc:' . --exclude-dir=.git").trim()).toBe(`./${local}`);
  await removeGitHooks(repo);
  expect(shop.git("status", "--porcelain", "--ignored")).toBe("");
});

test("git itself is refused at a first commit, with -a, and when andon is missing", async () => {
  const shop = gated({ files: { "src/price.js": FLOAT }, commit: false });
  expect((await shop.andon("gate", "install", "git")).code).toBe(0);
  expect(() => shop.commit("First")).toThrow(/floats fired:.*price.js:1.*2026-03-02.*in cents.*gate override floats/s);
  await override(shop.dir, "floats", "Old code");
  shop.commit("First");
  shop.write({ "src/price.js": `${FLOAT}parseFloat(more);\n` });
  expect(() => shop.git("commit", "-am", "Second")).toThrow(/price.js:2/);

  shop.write({ ".git/hooks/pre-push": "#!/bin/sh\n" });
  expect(await lostGitHooks(await findRepository(shop.dir))).toEqual([expect.stringContaining("pre-push")]);
  const launch = shop.path(".git/andon-hooks/launch");
  fs.writeFileSync(launch, shop.read(launch).replace("andon.js", "gone.js"));
  expect(() => shop.sh(`PATH=/nowhere /bin/sh "${launch}" pre-commit`)).toThrow(/andon is missing/);
});

const told = ({ firings }) => firings.map((one) => `${one.gate} ${blocks(one) ? "refuses" : "warns"} ${one.files}`);

test("in a linked worktree a merge answers only for itself, tripwires warn, and a broken gate is named", async () => {
  const shop = gated({ files: { "a.test.js": 'test("a", () => expect(1).toBe(1));\n' } });
  shop.sh("git worktree add -q -b side ../side; cd ../side; git commit -q --allow-empty -m Side");
  shop.commit("Old", { "src/old.js": FLOAT });
  shop.dir = shop.path("../side");
  shop.sh("git merge -q --no-commit main; git rm -q a.test.js");
  shop.write({
    "src/new.js": "parseFloat(x);\n",
    "src/unstaged.js": FLOAT,
    ".andon/gates/torn.yaml": floats({ red: [] }),
  });
  shop.git("add", "src/new.js");
  const verdict = await judgeCommit(shop.dir, undefined);
  expect(told(verdict)).toEqual(["test-removed warns a.test.js", "floats refuses src/new.js"]);
  expect(verdict.notices).toEqual([expect.stringContaining("torn DOES NOT GUARD")]);
});

test("a push answers for what it leaves, and for a secret in any of its commits", async () => {
  const shop = gated({ files: { "src/old.js": FLOAT } });
  const token = `ghp_${"aB3dE6gH9".repeat(4)}`;
  shop.git("update-ref", "refs/remotes/origin/main", "HEAD");
  shop.commit("Slip", { "key.txt": `${token}\n`, "src/a.js": "parseFloat(a);\n" });
  shop.commit("Mend", { "key.txt": "", "src/a.js": "", "src/b.js": "parseFloat(b);\n" });
  const [tip, slip] = shop.git("rev-list", "HEAD").split("\n");
  const push = (local, remote) => judgePush(shop.dir, async () => `HEAD ${local} refs/heads/topic ${remote}\n`);
  const verdict = await push(tip, NONE);
  expect(told(verdict)).toEqual(["floats refuses src/b.js", "secret refuses key.txt"]);
  expect(JSON.stringify(verdict)).toContain(slip.slice(0, 7));
  expect(verdict.firings.map(({ instead }) => instead.startsWith("Rewrite the commit"))).toEqual([false, true]);
  expect(JSON.stringify(verdict)).not.toContain(token);
  expect(told(await push(tip, slip))).toEqual(["floats refuses src/b.js"]);
  expect(told(await push(NONE, tip))).toEqual([]);
});

test("a hook's last line says what became of the commit, and by which gate", async () => {
  const shop = gated();
  async function lastLine(files) {
    shop.write(files);
    shop.git("add", "--all");
    return (await shop.andon("gate", "hook", "pre-commit")).stderr.trim().split("\n").at(-1);
  }
  expect
    .soft(await lastLine({ "a.js": "// @ts-ignore\nrun();\n" }))
    .toBe("Nothing above refuses, so andon lets this commit go on.");
  expect(await lastLine({ "b.js": "// A workaround.\n" })).toBe(
    'refused: andon stopped this commit (stopgap). Do what "Instead" says, and commit again.',
  );
});
