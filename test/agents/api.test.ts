import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test, vi } from "vitest";
import { blocksIn } from "../../src/agents/api/blocks.ts";
import { api } from "../../src/agents/api/index.ts";
import { keyFor } from "../../src/agents/api/key.ts";
import { likelyFiles } from "../../src/agents/api/likely.ts";
import { agent as agentSchema } from "../../src/contract/agent-schema.ts";
import { maskFor } from "../../src/core/values/secrets.ts";
import { call, delta, ending, say, startEndpoint, USAGE } from "./endpoint.mjs";
import { folderFor, turnIn } from "./turn.ts";

const has = (text) => expect.stringContaining(text);
const DONE = say("Done.");
const error = (status, message, headers = {}) => ({ status, headers, body: { error: { message } } });

/** `sh` prepares the checkout. The gates refuse whatever holds the word "forbidden". */
async function start(context, steps, { sh = ":", choice = {}, env = {}, given = {} } = {}) {
  const root = folderFor(context);
  const own = { ANDON_ASK: path.join(root, "scratch/ask"), ANDON_PLAN: path.join(root, "scratch/plan.yaml") };
  const [cut, notices] = [new AbortController(), []];
  const turn = Object.assign(turnIn(root, { PATH: process.env.PATH, ...own, ...env }), {
    signal: cut.signal,
    scope: [],
    declared: [],
    mask: maskFor({ DB: "hunter2hunter2" }),
    guard: async (one) => (JSON.stringify(one).includes("forbidden") ? { isRefused: true, text: "No." } : undefined),
    log() {},
    notice: (text) => notices.push(text),
    ...given,
  });
  execSync(`git init -q --template= .; ${sh}`, { cwd: turn.cwd });
  const endpoint = await startEndpoint(context, steps);
  const read = (name) => {
    const file = path.resolve(turn.cwd, name);
    return fs.existsSync(file) ? fs.readFileSync(file, "utf8") : undefined;
  };
  const work = () => api.work({ use: "api", model: "m", url: endpoint.url, ...choice }, turn);
  return { ...endpoint, turn, root, cut, notices, read, work };
}

async function worked(context, steps, options) {
  const started = await start(context, steps, options);
  return { ...started, end: await started.work() };
}

describe("tools", () => {
  test("each does its job, and each reply is metered", async (context) => {
    const steps = [
      call(["list", {}], ["read", { path: "a.txt", from: "2", to: 2 }], ["write", { path: "d/b.txt", text: "é\n" }]),
      call(["replace", { path: "a.txt", old: "1\n2", new: "$&\nx" }], ["run", { command: "cat d/b.txt; exit 3" }]),
      call(["ask", { question: "Why?" }], ["write", { path: "$ANDON_PLAN", text: "steps" }]),
      DONE,
    ];
    const sh = String.raw`printf '\357\273\2771\r\n2\r\n3\r\n' > a.txt; chmod +x a.txt`;
    const price = { input: 10, output: 100, cached: 1 };
    const { end, results, read, turn, notices, requests } = await worked(context, steps, { sh, choice: { price } });
    expect(end).toEqual({ how: "ended", claim: "Done." });
    expect(results().slice(0, 5)).toEqual([
      "a.txt",
      "2\n[lines 2 to 2 of 3]",
      has("Wrote"),
      has("Changed"),
      "é\n[exit 3]",
    ]);
    expect(["a.txt", "../scratch/ask", "../scratch/plan.yaml"].map(read)).toEqual([
      "\ufeff$&\r\nx\r\n3\r\n",
      "Why?",
      "steps",
    ]);
    expect(fs.statSync(path.join(turn.cwd, "a.txt")).mode & 0o100).toBe(0o100);
    expect(turn.totals).toEqual(
      [264, 528, 792, 1056].map((cost, at) => ({ tokens: 120 * (at + 1), cost: cost / 1e5 })),
    );
    expect(requests[0]).toMatchObject({ url: "/v1/chat/completions", stream_options: { include_usage: true } });
    expect(notices).toEqual([]);
  });

  test("a file tool cannot leave the checkout", async (context) => {
    const { work, root, results, read } = await start(
      context,
      [
        call([
          "run",
          { command: "ln -s ../out file; ln -s .. up; ln -s ../new lost; ln -s ../gone nowhere; ln -s .git g" },
        ]),
        call(["run", { command: 'ln -s loop loop; mkfifo pipe; ln -s ../out "$ANDON_ASK"; ln ../out hard' }]),
        ...["write", "read", "list"].map((name) => () => call(...names.map((one) => [name, { path: one, text: "x" }]))),
        call(["write", { path: "hard", text: "x" }]),
        DONE,
      ],
      { sh: "echo outside > ../out; mkdir ../repo2; head -c 3000000 /dev/zero | tr '\\0' a > huge" },
    );
    const names = [
      ...[
        "../out",
        `${root}/out`,
        "../repo2/a",
        "file",
        "up/out",
        "up/a/b",
        "lost",
        "nowhere/a/b",
        "loop",
        "pipe",
        "huge",
      ],
      ...[".git/HEAD", ".GIT/config", "g/HEAD", "sub/.git/config", "$ANDON_ASK", "../scratch/other", "a\0b", "up"],
    ];
    await work();
    const refusal = /outside the checkout|git's own|link to nowhere|not a plain file|too large|no path|ENOTDIR/;
    expect(results().slice(2, -1)).toEqual(Array(3 * names.length).fill(expect.stringMatching(refusal)));
    expect([read("../out"), read("hard")]).toEqual(["outside\n", "x"]);
    expect(fs.readdirSync(root).sort()).toEqual(["out", "repo", "repo2", "scratch"]);
  });

  test("a refusal is the result, and a line is bounded in time and output", async (context) => {
    const calls = call(
      ["run", { command: "touch forbidden" }],
      ["write", { path: "b", text: "forbidden" }],
      ["replace", { path: "a", old: "x", new: "forbidden" }],
      ["run", { command: "sleep 60", seconds: 0.1 }],
      ["run", { command: "seq 100000" }],
    );
    const { results, read } = await worked(context, [calls, DONE], { sh: "printf x > a" });
    expect(results()).toEqual(["No.", "No.", "No.", "[ended after 0.1 s]", has("characters cut")]);
    expect(["forbidden", "b", "a"].map(read)).toEqual([undefined, undefined, "x"]);
  });

  test("a secret is not shown, and survives a rewrite of its file", async (context) => {
    const calls = call(
      ["read", { path: "a" }],
      ["write", { path: "a", text: "db=[secret:DB]\nn=2\n" }],
      ["replace", { path: "a", old: "db=", new: "url=" }],
    );
    const { results, read } = await worked(context, [calls, DONE], { sh: "printf 'db=hunter2hunter2\\nn=1\\n' > a" });
    expect(results()).toEqual(["db=[secret:DB]\nn=1", has("Wrote"), has("must stay exactly")]);
    expect(read("a")).toBe("db=hunter2hunter2\nn=2\n");
  });
});

describe("the key", () => {
  test("none is sent unasked, nor anything else from OPENAI_ variables", async (context) => {
    const env = { OPENAI_API_KEY: "leak", OPENAI_ORG_ID: "leak", OPENAI_CUSTOM_HEADERS: "x-a: leak" };
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    context.onTestFinished(() => vi.unstubAllEnvs());
    const { requests } = await worked(context, [DONE], { env });
    expect(JSON.stringify(requests[0].headers)).not.toMatch(/leak|authorization/);
    const urls = ["https://api.openai.com/v1", "http://api.openai.com/v1", "https://api.openai.com.example/v1"];
    expect(urls.map((url) => keyFor({ url }, env))).toEqual([{ key: "leak" }, {}, {}]);
  });

  test("a named one is sent, and a line has it only where the contract hands it on", async (context) => {
    const env = { K: "made-up-key\r\n", TWIN: "made-up-key", FOR_TESTS: "made-up-key" };
    const steps = [call(["run", { command: 'echo "$K,$TWIN,$FOR_TESTS"' }]), DONE];
    const options = { env, choice: { key: "K" }, given: { declared: ["FOR_TESTS"] } };
    const { requests, results } = await worked(context, steps, options);
    expect(requests[0].headers.authorization).toBe("Bearer made-up-key");
    expect(results()).toEqual([",,made-up-key\n[exit 0]"]);
  });
});

describe("faults", () => {
  const half = delta({ tool_calls: [{ index: 0, function: { name: "write", arguments: '{"path":"a","text":""}' } }] });

  test.for([
    ["401", error(401, "Bad key"), { how: "refused", hint: has("key: $MY_KEY") }],
    ["no model", error(404, "model 'm' not found"), { how: "refused", hint: has("`model`") }],
    ["no route", { status: 404, body: "404 page not found" }, { how: "refused", hint: has("`url`") }],
    ["a redirect", error(307, "Moved", { location: "/other" }), { how: "refused", hint: has("`url`") }],
    ["a page", { body: "<html>", headers: { "content-type": "text/html" } }, { how: "refused", hint: has("`url`") }],
    ["no tools", error(400, "tiny does not support tools"), { how: "refused", hint: has("mode: files") }],
    ["no template", error(500, "tools param requires --jinja flag"), { how: "refused", hint: has("mode: files") }],
    [
      "no parser",
      { status: 400, body: { message: '"auto" tool choice requires a parser' } },
      { hint: has("mode: files") },
    ],
    ["overflow", error(400, "the request exceeds the available context size"), { message: has("context is full") }],
    ["over a minute's tokens", error(429, "Request too large for m on TPM"), { message: has("context is full") }],
    ["400", error(400, "Odd"), { how: "crashed", message: has("400 Odd") }],
    ["an endless reply", { events: [delta({ content: "a".repeat(3e5) })], after: "hang" }, { message: has("not end") }],
  ])("%s ends the turn at once", async ([, step, expected], context) => {
    const { end, requests } = await worked(context, [step]);
    expect(end).toMatchObject(expected);
    expect(requests).toHaveLength(1);
  });

  test.for([
    ["before", () => {}],
    ["within", { events: [half], after: "hang" }],
  ])("a hang %s a stream is named", async ([, step], context) => {
    const { end, read } = await worked(context, [step], { choice: { timeout: 200 } });
    expect(end).toMatchObject({ how: "crashed", message: has("was silent") });
    expect(read("a")).toBeUndefined();
  });

  test.for([
    { "retry-after": "30" },
    { "x-ratelimit-reset-tokens": "30s", "x-ratelimit-reset-requests": "7h12m", "x-ratelimit-remaining-requests": "9" },
    { "x-ratelimit-reset-tokens": "6ms", "x-ratelimit-reset-requests": "30s", "x-ratelimit-remaining-requests": "0" },
  ])("a limit names its reset in %j", async (headers, context) => {
    const before = Date.now();
    const { end } = await worked(context, [error(429, "Slow", headers)]);
    expect(end.how).toBe("limited");
    expect(end.until).toBeGreaterThanOrEqual(before + 30_000);
    expect(end.until).toBeLessThanOrEqual(Date.now() + 30_000);
  });

  test.concurrent.for([
    ["a stream that ends early", { events: [half] }, "cut its reply short"],
    ["a stream that breaks", { events: [half], after: "drop" }, "Asking again"],
    ["a stream that is no JSON", { events: [half, "{oops"] }, "cannot be read"],
    ["an error in a stream", { events: [half, { error: { message: "Out of memory" } }] }, "Out of memory"],
  ])("%s does nothing, and is asked for again", async ([, step, words], context) => {
    const { end, read, notices } = await worked(context, [step, DONE]);
    expect([end.how, read("a")]).toEqual(["ended", undefined]);
    expect(notices).toContainEqual(has(words));
  });

  test.concurrent("an endpoint that is not there is a crash", async (context) => {
    const { close, work } = await start(context, []);
    close();
    expect(await work()).toMatchObject({ how: "crashed", message: has("ECONNREFUSED") });
  });

  test.for([
    [call(["write", '{"path": "a']), "no JSON object"],
    [call(["constructor", {}]), "unknown tool"],
    [call(["write", { path: "a" }]), "missing or wrong text"],
    [{ events: [half, ...ending("length")] }, "limit on length"],
  ])("malformed calls are named, and end the turn: %#", async ([step, words], context) => {
    const { end, requests, notices, read } = await worked(context, [step]);
    expect([end.how, requests.length, read("a")]).toEqual(["crashed", 4, undefined]);
    expect(notices).toEqual([has(words)]);
    for (const one of requests[3].messages.flatMap((message) => message.tool_calls ?? [])) {
      expect(JSON.parse(one.function.arguments)).toBeTypeOf("object");
    }
  });

  const write = (name) => ({ name: "write", arguments: JSON.stringify({ path: name, text: "x" }) });
  const both = (more) => ["a", "b"].map((name) => ({ function: write(name), ...more(name) }));
  const streamOf = (calls) => ({ events: [...calls.map((one) => delta({ tool_calls: [one] })), ...ending("stop")] });
  test.for([
    ["no id and no index", streamOf(both(() => ({})))],
    ["one index for all", streamOf(both((id) => ({ id, index: 0 })))],
    [
      "objects as arguments",
      streamOf(both((id) => ({ id, function: { name: "write", arguments: { path: id, text: "x" } } }))),
    ],
    [
      "no stream",
      { body: { choices: [{ message: { content: null, tool_calls: both(() => ({ id: "1" })) } }], usage: USAGE } },
    ],
  ])("a server that sends %s works", async ([, step], context) => {
    const { read, turn, requests } = await worked(context, [step, DONE]);
    expect([read("a"), read("b"), turn.totals.at(-1)]).toEqual(["x", "x", { tokens: 240 }]);
    expect(new Set(requests[1].messages.slice(-2).map((message) => message.tool_call_id || "")).size).toBe(2);
  });

  test("a model that loops is stopped", async (context) => {
    const { requests, notices } = await worked(context, [call(["list", {}])]);
    expect([requests.length, notices]).toEqual([6, [has("repeating")]]);
    const restless = await worked(context, [(_, n) => call(["list", { path: `d${n}` }])]);
    expect([restless.requests.length, restless.notices]).toEqual([200, [has("after 200 replies")]]);
  });

  test("a full context drops older results", async (context) => {
    const steps = [call(["read", { path: "a" }], ["read", { path: "a", to: 200 }]), error(413, "Too large"), DONE];
    const { end, results, notices } = await worked(context, steps, { sh: "seq 1000 > a" });
    expect([end.how, results(), notices]).toEqual(["ended", [has("dropped"), has("199")], [has("context was full")]]);
  });

  test("missing usage is said, and not estimated", async (context) => {
    const { turn, notices } = await worked(context, [{ events: [delta({ content: "Hi" }, "stop"), "[DONE]"] }]);
    expect([turn.totals, notices[0]]).toEqual([[], has("reported no usage")]);
  });

  test("after a brake nothing is done or asked", async (context) => {
    const { work, turn, cut, requests, read } = await start(context, [call(["write", { path: "a", text: "" }])]);
    turn.spent = () => cut.abort("tokens");
    await work();
    expect([requests.length, read("a")]).toEqual([1, undefined]);
  });
});

describe("whole files", () => {
  const fenced = (text) => text.replaceAll("'''", "```");
  function parse(reply) {
    const { blocks, isOpen } = blocksIn(fenced(reply), (name) => ["src/a.js", "Makefile"].includes(name));
    return isOpen ? undefined : blocks;
  }

  test.for([
    "src/a.js\n'''\nx\n'''",
    "Sure!\r\n\r\n**File: `src/a.js`**\r\n\r\n'''javascript\r\nx\r\n'''\r\nDone.",
    "### 1. ./src/a.js:\n~~~js\nx\n~~~",
    "'''src/a.js\nx\n'''",
    "'''js title=\"src/a.js\"\nx\n'''",
    "'''js:src/a.js\nx\n'''",
    "'''\nsrc/a.js\nx\n'''",
    "- Here is the fixed `src/a.js` for Node.js:\n  '''js\n  x\n  '''",
    "<think>b.js\n'''\n</think>src/a.js\n'''\nx\n'''\nThen test src/a.js:\n'''sh\nnpm test\n'''\nsrc/a.js\n'''diff\n-x\n'''",
  ])("%j is one file", (reply) => expect(parse(reply)).toEqual([{ name: "src/a.js", text: "x\n" }]));

  test("fences within a file are its own, and an open one spoils the reply", () => {
    expect(parse("b.md\n'''md\n'''js\nx\n'''\n'''")).toEqual([{ name: "b.md", text: fenced("'''js\nx\n'''\n") }]);
    expect(parse("Makefile\n'''\nx\n'''\nsrc/a.js\n'''\nx")).toBeUndefined();
  });

  test("the likely files are those named, what they import, and the scope", () => {
    const files = { "test/x.test.js": 'import {\n a } from "../src/sum.js";', "src/sum.js": 'require("./util")' };
    const names = [...Object.keys(files), "src/util/index.js", "src/other.js", "docs/a.md", "andon.yaml"];
    const likely = (prompt, scope) => likelyFiles(prompt, scope, names, (name) => files[name]);
    expect(likely("At test/x.test.js:3. andon.yaml", ["docs"])).toEqual([
      "src/sum.js",
      "test/x.test.js",
      "docs/a.md",
      "src/util/index.js",
    ]);
    expect(likely("It is red.", [])).toEqual(["src/sum.js", "src/util/index.js", "src/other.js"]);
  });

  const options = { sh: "echo old > a.js; echo notes > n.txt; echo 'A=b' > .env", choice: { mode: "files" } };
  const reply = (files, finish) =>
    say(
      Object.entries(files)
        .map(([name, text]) => fenced(`${name}\n'''\n${text}\n'''`))
        .join("\n"),
      finish,
    );

  test("files are shown and written, and so are the question and the plan", async (context) => {
    const { work, turn, read, requests } = await start(
      context,
      [() => reply({ "a.js": "new", "d/b.js": "b", $ANDON_ASK: "Why?", [turn.env.ANDON_PLAN]: "steps" })],
      options,
    );
    await work();
    expect(["a.js", "d/b.js", "../scratch/ask", "../scratch/plan.yaml"].map(read)).toEqual([
      "new\n",
      "b\n",
      "Why?\n",
      "steps\n",
    ]);
    expect(requests).toHaveLength(1);
    expect(requests[0].tools).toBeUndefined();
    expect(requests[0].messages[2].content).toContain(fenced("# Files\n\na.js\n'''\nold\n'''\n\nMake it so."));
  });

  test.for([
    ["code", "b.test.js", "Write the whole new text of a.js,"],
    ["tests", "b.test.js", "Write only the files"],
    ["code", "b.js", "Write only the files"],
  ])("in the %s phase, beside %s, the request ends with: %s", async ([ANDON_PHASE, other, close], context) => {
    const sh = `echo old > a.js; echo old > ${other}`;
    const given = { prompt: `Mend a.js and ${other}.\n` };
    const { requests } = await worked(context, [DONE], { ...options, sh, env: { ANDON_PHASE }, given });
    expect(requests[0].messages[2].content.match(/^(?:\S+\.js|Mend|Write .*)/gm)).toEqual([
      other,
      "a.js",
      "Mend",
      has(close),
    ]);
  });

  test.for([
    ["old", "// a.js\nnew", "new\n"],
    ["old", "/* File: ./a.js */\nnew", "new\n"],
    ["// a.js", "// a.js\nnew", "// a.js\nnew\n"],
    ["old", "// a.js adds.\nnew", "// a.js adds.\nnew\n"],
  ])("a comment that only labels the block is not written: %j, %j", async ([before, text, after], context) => {
    const { read } = await worked(context, [reply({ "a.js": text })], { ...options, sh: `echo '${before}' > a.js` });
    expect(read("a.js")).toBe(after);
  });

  test("the model is shown one answer in the form that it must keep, and a copy of that is not written", async (context) => {
    const { requests, read } = await worked(
      context,
      [reply({ "example.txt": "Hello,\nworld", "a.js": "new" })],
      options,
    );
    expect([read("example.txt"), read("a.js")]).toEqual([undefined, "new\n"]);
    const [, example] = requests[0].messages;
    expect([example.role, parse(example.content)]).toEqual([
      "assistant",
      [{ name: "example.txt", text: "Hello,\nworld\n" }],
    ]);
  });

  test("a file that is whole before the reply is cut is written, and the one that is cut is not", async (context) => {
    const { read, requests, notices } = await worked(context, [say("a.js\n```\nnew\n```\nb.js\n```\nhalf")], options);
    expect([read("a.js"), read("b.js"), requests.length]).toEqual(["new\n", undefined, 1]);
    expect(notices).toEqual([has("before the cut")]);
  });

  test.for([
    [say("a.js\n```\nnew"), "cut short"],
    [reply({ "a.js": "old" }, "length"), "cut short"],
    [reply({ "a.md": "new" }, "length"), "cut short"],
    [reply({ "a.js": "forbidden" }), "No."],
    [reply({ "a.js": "new\n// ... rest of the code" }), "left out"],
    [reply({ "../b.js": "new" }), "outside the checkout"],
    [say("I fixed it."), "no file"],
  ])("a reply that cannot be used writes nothing, and the model is told: %#", async ([step, words], context) => {
    const { read, requests, notices } = await worked(context, [step], options);
    expect([read("a.js"), read("../b.js"), requests.length, notices]).toEqual(["old\n", undefined, 3, [has(words)]]);
    expect(requests[1].messages.at(-1).content).toContain(words);
  });

  test("a file that the agent added is offered for deletion, and none other costs a word", async (context) => {
    const sh = `${options.sh}; echo junk > b.test.js`;
    const plain = await worked(context, [reply({ "a.js": "new" })], { ...options, sh });
    expect(JSON.stringify(plain.requests)).not.toContain("DELETE");
    const given = { added: ["b.test.js"] };
    const answer = reply({ "b.test.js": "DELETE", "gone.js": "DELETE", "a.js": "DELETE FROM a;", "e.py": "" });
    const { read, requests } = await worked(context, [answer], { ...options, sh, given });
    expect(requests[0].messages[2].content).toMatch(/You added b\.test\.js\..*DELETE/);
    expect(["b.test.js", "gone.js", "a.js", "e.py"].map(read)).toEqual([
      undefined,
      undefined,
      "DELETE FROM a;\n",
      "\n",
    ]);
    expect(requests).toHaveLength(1);
  });

  test.for([
    ["forbidden.js", "No."],
    ["../out.js", "outside the checkout"],
    [".git/x.js", "git's own"],
    ["link.js", "is a link"],
    ["n.txt", "had not been shown"],
  ])("%s is not deleted: %s", async ([name, words], context) => {
    const sh = `${options.sh}; echo x | tee forbidden.js ../out.js .git/x.js; ln -s a.js link.js`;
    const { work, read, notices } = await start(context, [reply({ [name]: "DELETE" }), DONE], { ...options, sh });
    const before = read(name);
    await work();
    expect([read(name), read("a.js"), notices[0]]).toEqual([before, "old\n", has(words)]);
  });

  test("a file is shown before it may be replaced", async (context) => {
    const { read, requests } = await worked(
      context,
      [reply({ "n.txt": "blind" }), reply({ "n.txt": "seen" })],
      options,
    );
    expect(requests[1].messages[2].content).toContain("notes");
    expect(read("n.txt")).toBe("seen\n");
  });
});

test.for([
  ["http://localhost:8080", "http://localhost:8080/v1"],
  [" HTTP://LocalHost:8080/v1/ ", "http://localhost:8080/v1"],
  ["http://localhost:8080/v1/chat/completions", "http://localhost:8080/v1"],
  ["https://example.com/v1beta/openai/", "https://example.com/v1beta/openai"],
  ["localhost:8080", undefined],
  ["https://ada:pw@example.com/v1", undefined],
])("the url %j means %s", ([url, meant]) => {
  expect(agentSchema.safeParse({ use: "API", model: "m", url }).data?.url).toBe(meant);
});
