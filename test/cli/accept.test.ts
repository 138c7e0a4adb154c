import { expect, test } from "vitest";
import { CASES, fix, pause, project } from "../support/project.ts";

const files = { "cases/cart": "bad\n", "cases/tax": "ok\n", notes: "old\n" };

async function afterRun(options = {}) {
  const shop = project({ files, rounds: [fix("cart")], ...options });
  return { shop, ran: await shop.json("run", "--rounds", "1") };
}

async function expectRefusal(shop, answer) {
  const state = () => shop.sh("git rev-parse HEAD; git status --porcelain --ignored; git diff HEAD");
  const before = state();
  expect(await shop.json("accept")).toMatchObject({ code: 1, status: "refused", ...answer });
  expect(state()).toBe(before);
}

test("on a clean tree it takes the run's own commit, once", async () => {
  const { shop, ran } = await afterRun();
  const taken = { code: 0, reason: "committed", commit: ran.commit, files: ["cases/cart"], verified: false };
  expect(await shop.json("accept", ran.branch)).toMatchObject(taken);
  expect(await shop.json("accept")).toMatchObject({ code: 0, reason: "unchanged" });
  expect([shop.git("rev-parse", "main"), shop.git("status", "--porcelain")]).toEqual([ran.commit, ""]);
  expect(await shop.json("show")).toMatchObject({ accepted: true });
});

test("on a dirty tree it changes only the files", async () => {
  const { shop, ran } = await afterRun();
  shop.sh("echo staged > notes; git add notes; echo draft > notes; echo > untracked");
  expect(await shop.json("accept")).toMatchObject({ code: 0, reason: "applied", commit: null, verified: true });
  expect(shop.git("status", "--porcelain")).toBe(" M cases/cart\nMM notes\n?? untracked");
  expect([shop.git("rev-parse", "HEAD"), shop.read("notes")]).toEqual([ran.base, "draft\n"]);
});

test("on a branch that has moved it verifies again, and the user's own red case is no obstacle", async () => {
  const { shop } = await afterRun();
  shop.commit("Meanwhile", { "cases/mine": "bad\n" });
  expect(await shop.json("accept")).toMatchObject({ code: 0, reason: "committed", verified: true });
  expect(shop.git("log", "--format=%s")).toBe("Make the checks green\nMeanwhile\nStart");
  expect(shop.git("log", "-1")).toContain(`Andon-Tree: ${shop.git("rev-parse", "HEAD^{tree}")}`);
});

test("a conflict changes nothing", async () => {
  const { shop } = await afterRun();
  shop.write({ "cases/cart": "mine\n" });
  await expectRefusal(shop, { reason: "conflict", files: ["cases/cart"] });
});

test("a clean merge that is red changes nothing", async () => {
  const config = { checks: { tests: CASES, both: "! { test -e mine && grep -q ok cases/cart; }" } };
  const { shop } = await afterRun({ config });
  shop.commit("Meanwhile", { mine: "" });
  await expectRefusal(shop, { reason: "regression", open: ["both"] });
});

test("a result is not taken where a broken build keeps what it proved from running", async () => {
  const { shop } = await afterRun({ config: { build: "test ! -e broken" } });
  shop.commit("Meanwhile", { broken: "" });
  await expectRefusal(shop, { reason: "regression", open: ["(build)"] });
  expect((await shop.andon("accept")).stdout).toContain("mend that first");
  shop.sh("rm broken; echo new > notes");
  expect(await shop.json("accept")).toMatchObject({ code: 0, verified: true });
});

test("nor is that of a run with no target, where none of its cases can run", async () => {
  const shop = project({
    files: { "cases/cart": "ok\n" },
    config: { build: "test ! -e broken" },
    rounds: ["touch tidy"],
  });
  expect(await shop.json("run", "Tidy up", "--no-tests-first")).toMatchObject({ reason: "review" });
  shop.commit("Meanwhile", { broken: "" });
  await expectRefusal(shop, { reason: "regression", open: ["(build)"] });
});

test("an ignored file is never overwritten, nor replaced by a folder, nor its folder by a file", async () => {
  const { shop } = await afterRun({
    files: { ...files, ".gitignore": "a\nb\nc\n", a: "mine", b: "mine", "c/inner": "mine" },
    rounds: [[fix("cart"), ": > .gitignore; mkdir b; touch a b/inner c"]],
  });
  await expectRefusal(shop, { reason: "conflict", files: ["a", "b", "c/inner"] });
});

test("a tracked folder may become a file", async () => {
  const rounds = [[fix("cart"), "rm -r docs; echo flat > docs"]];
  const { shop } = await afterRun({ files: { ...files, "docs/deep/guide": "" }, rounds });
  expect(await shop.json("accept")).toMatchObject({ reason: "committed" });
  expect(shop.read("docs")).toBe("flat\n");
});

test("an edit made while it verifies is not overwritten", async () => {
  const { shop } = await afterRun({
    config: { checks: { tests: CASES, slow: `[ ! -e mine ] || { ${pause("check")}; }` } },
  });
  shop.write({ mine: "" });
  const accepting = shop.json("accept");
  await shop.reached("check");
  shop.write({ "cases/cart": "typing\n" });
  shop.release("check");
  expect(await accepting).toMatchObject({ code: 1, reason: "moved" });
  expect(shop.read("cases/cart")).toBe("typing\n");
});

test("a run that is not done is taken only with --partial", async () => {
  const { shop, ran } = await afterRun({ files: { ...files, "cases/tax": "bad\n" } });
  await expectRefusal(shop, { reason: "unfinished", open: ["tests > tax"] });
  expect(await shop.json("accept", "--partial")).toMatchObject({ code: 0, commit: ran.commit });
});

test("--partial says that the work is unfinished, and what is open", async () => {
  const { shop } = await afterRun({ files: { ...files, "cases/tax": "bad\n" } });
  expect((await shop.andon("accept", "--partial")).stdout).toMatch(/is not done.*\n +open +tests > tax\n/);
});
