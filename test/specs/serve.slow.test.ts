import { expect, test } from "vitest";
import { isAlive, pause, project, until } from "../support/project.ts";

const SERVER = `const fs = require("node:fs");
const child = require("node:child_process").spawn("/bin/sleep", ["600"], { detached: true, stdio: "ignore" });
fs.appendFileSync(process.env.HOME + "/pids", process.pid + " " + child.pid + " ");
let asked = 0;
require("node:http").createServer((request, response) => {
  if (request.url === "/crash") { console.error("out of cheese on port " + process.env.PORT); process.exit(3); }
  response.statusCode = request.url === "/never" || (request.url === "/health" && ++asked < 3) ? 503 : 200;
  response.end(asked >= 3 ? "warm" : "cold");
}).listen(process.env.PORT, "127.0.0.1");`;
const get = (path) => `node -e 'fetch(process.env.ANDON_URL + "${path}").then((r) => r.text()).then(console.log)'`;
const served = (checks, more = {}) => project({ files: { "server.js": SERVER }, config: { checks }, ...more });
const pids = (one) => one.read("~/pids").trim().split(" ");
const run = "node server.js";

test("a service is up once it is ready, outlives each command, and is gone afterwards", async () => {
  const one = served({
    path: { serve: { run, ready: "/health" }, run: `${get("/")} | grep warm` },
    line: { serve: { run, ready: get("/") }, run: `${get("/")} | grep cold && test $PORT = $ANDON_PORT` },
    port: { serve: run, run: get("/") },
  });
  expect(await one.json("check")).toMatchObject({ status: "green", open: [] });
  expect(pids(one)).toHaveLength(6);
  expect(pids(one).filter(isAlive)).toEqual([]);
});

test("a service that dies or never gets ready is red, with a message that holds no port", async () => {
  const one = served({
    early: { serve: "echo no database at :$PORT; exit 4", run: "true" },
    late: { serve: run, run: `${get("/crash")} || true` },
    never: { serve: { run: "echo starting; sleep 600", ready: "false", timeout: "300ms" }, run: "true" },
  });
  const { cases } = await one.json("check");
  expect(cases.map(({ message }) => message)).toEqual([
    "The service exited with 4 before it was ready.\nno database at :$PORT",
    "The service exited with 3 while the check ran.\nout of cheese on port $PORT",
    expect.stringMatching(/^The service was not ready within .*`ready`/),
  ]);
  expect(pids(one).filter(isAlive)).toEqual([]);
});

test.each(["SIGINT", "SIGKILL"])("the service does not outlive a run that gets %s", async (signal) => {
  const one = served({ api: { serve: run, run: pause("asked") } });
  const { child, ended } = one.start("run");
  await one.reached("asked");
  expect(pids(one).filter(isAlive)).toHaveLength(2);
  child.kill(signal);
  await ended;
  await until(() => !pids(one).some(isAlive));
});

test("the service's script is the agent's to mend", async () => {
  const one = served(
    { api: { serve: run, run: `${get("/")} | grep hot` } },
    { rounds: ["sed -i.bak s/cold/hot/ server.js"] },
  );
  expect(await one.json("run")).toMatchObject({ status: "done", rounds: 1, fired: [] });
});

test("cases that a dead service hid come up without being regressions, under ids that hold no port", async () => {
  const tap = `echo 1..2; echo "ok 1 - GET $ANDON_URL"; test -f two || printf 'not '; echo ok 2 - two`;
  const one = served(
    { api: { serve: `test -f one && ${run}`, run: tap, report: "tap" } },
    { rounds: ["touch one", "touch two"] },
  );
  expect(await one.json("run")).toMatchObject({
    status: "done",
    rounds: 2,
    proof: { proved: expect.arrayContaining(["api > two"]) },
  });
  await one.andon("accept");
  expect((await one.json("check")).cases.map(({ id }) => id)).toContain("api > GET http://127.0.0.1:$PORT");
});
