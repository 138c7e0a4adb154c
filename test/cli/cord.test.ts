// A person's hand on a run: tell, stop, open and resume.
import { expect, test } from "vitest";
import { CASES, fix, isAlive, pause, project, spend } from "../support/project.ts";

const files = { "cases/cart": "bad\n", "cases/tax": "bad\n" };

test("a live run can be seen, opened and steered, and not resumed or accepted", async () => {
  const shop = project({ files, rounds: [pause("agent"), fix("tax")] });
  const running = shop.json("run");
  await shop.reached("agent");

  expect(await shop.json("tell", "Use whole cents.")).toMatchObject({ code: 3, status: "running" });
  for (const command of ["resume", "accept"]) {
    expect(await shop.json(command)).toMatchObject({ code: 2, message: expect.stringContaining("still running") });
  }
  expect(await shop.andon("open", { input: fix("cart") })).toMatchObject({ code: 0 });
  shop.release("agent");

  expect(await running).toMatchObject({ reason: "verified", rounds: 2 });
  expect(shop.prompt(1)).not.toContain("Use whole cents.");
  expect(shop.prompt(2)).toContain("Use whole cents.");
});

test.for([
  ["andon stop", (shop) => shop.json("stop")],
  ["Ctrl-C", (_, child) => child.kill("SIGINT")],
])("%s ends the agent and keeps its round, and resume goes on", async ([, pull]) => {
  const shop = project({ files, rounds: [[fix("cart"), spend({ tokens: 9 }), pause("agent")], fix("tax")] });
  const { child, ended } = shop.start("run", "--json");
  const agent = await shop.reached("agent");
  await pull(shop, child);

  const { code, stdout } = await ended;
  expect(JSON.parse(stdout)).toMatchObject({ status: "stopped", reason: "cord", rounds: 1, open: ["tests > tax"] });
  expect([code, isAlive(agent)]).toEqual([1, false]);
  expect(await shop.json("resume")).toMatchObject({ code: 0, reason: "verified", rounds: 2, usage: { tokens: 9 } });
});

test("a run that is stopped in its first reading can be resumed", async () => {
  const config = { checks: { tests: CASES, slow: pause("check") } };
  const shop = project({ files, config, rounds: [fix("cart", "tax")] });
  const running = shop.json("run");
  const check = await shop.reached("check");
  expect(await shop.json("stop")).toMatchObject({ code: 0, reason: "cord" });
  expect(await running).toMatchObject({ code: 1, rounds: 0, branch: null });
  expect(isAlive(check)).toBe(false);
  shop.release("check");
  expect(await shop.json("resume")).toMatchObject({ reason: "verified", rounds: 1 });
});

test("a question waits through resume, and an edit in open is where the answered run goes on", async () => {
  const shop = project({
    files,
    config: { env: { SHOP: "shop_$ANDON_SLOT" } },
    rounds: ['echo "Cents or euros?" > "$ANDON_ASK"', fix("tax")],
  });
  const waiting = { code: 3, status: "waiting", reason: "question", message: "Cents or euros?", rounds: 1 };
  expect(await shop.json("run")).toMatchObject(waiting);
  expect(await shop.json("resume")).toMatchObject(waiting);

  const { stdout } = await shop.andon("open", { input: `echo $SHOP; ${fix("cart")}` });
  expect(stdout).toMatch(/^shop_\d+\nYour changes are kept/);
  expect(shop.read("cases/cart")).toBe("bad\n");

  expect(await shop.json("tell", "Cents.")).toMatchObject({ code: 0, reason: "verified", rounds: 2 });
  expect(shop.prompt(2)).toMatch(/Cents or euros\?.*Cents\./s);
});

test("a question with a default does not wait, and is listed as not proved", async () => {
  const ask = JSON.stringify({ question: "Which name?", affects: "internal", default: "Call it total" });
  const shop = project({ files, rounds: [`echo '${ask}' > "$ANDON_ASK"`, fix("cart", "tax")] });
  const ran = await shop.json("run");
  expect(ran).toMatchObject({
    reason: "verified",
    notProved: expect.arrayContaining([expect.stringContaining("Call it total")]),
  });
  expect(shop.prompt(2)).toContain("Call it total");
});

test("resume does not pass a brake, and tell grants it anew, also after done", async () => {
  const shop = project({ files, rounds: [fix("cart"), fix("tax"), "echo Tidy > notes"] });
  const { run } = await shop.json("run", "--rounds", "1");
  expect(await shop.json("resume")).toMatchObject({ code: 1, reason: "rounds", rounds: 1 });
  expect(await shop.json("tell", run)).toMatchObject({ code: 2, message: "There is nothing to tell." });
  expect(await shop.json("tell", run, "Go on.")).toMatchObject({ code: 0, reason: "verified", rounds: 2 });

  const again = await shop.json("tell", "Add a note.");
  expect(again).toMatchObject({ code: 0, reason: "verified", rounds: 3, branch: `andon/${run}` });
  expect(shop.git("rev-list", "--count", `main..${again.branch}`)).toBe("1");
  expect(shop.git("show", `${again.branch}:notes`)).toBe("Tidy");
  expect(await shop.json("stop")).toMatchObject({ code: 0, reason: "verified" });
});
