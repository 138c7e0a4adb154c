import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import * as z from "zod";
import { loadContract } from "../../src/contract/load.ts";
import { openContract } from "../../src/contract/specs.ts";
import { blocksOf, gateFileOf, pages, read } from "./pages.ts";

const SOME_CHECK = "checks: {tests: npm test}\n";

/** A block that starts with a comment which names a file is that file, in every example. */
const fileOf = (text) => /^# (spec\/\S+|\.andon\/facts\.yaml)/.exec(text)?.[1];
const blocks = pages.flatMap(blocksOf);
const SPECS = {
  "spec/tone.md": "Be kind.",
  "spec/tone.jsonl": blocks.find(({ text }) => text.includes('"label"')).text,
  "spec/samples/welcome.md": "Welcome.",
  "spec/Plan.lean": "theorem Plan.ready : True := trivial",
  ...Object.fromEntries(blocks.flatMap(({ text }) => (fileOf(text) ? [[fileOf(text), text]] : []))),
};

const examples = (language) =>
  pages.flatMap((page) =>
    blocksOf(page)
      .filter((block) => block.language === language && !gateFileOf(block.text) && !fileOf(block.text))
      .map(({ text }, index) => ({ name: `${page}, example ${index + 1}`, text })),
  );

/** A block that gives one key several times shows alternatives. */
function alternatives(text) {
  const entries = text.split(/^(?=\w)/m);
  return new Set(entries.map((entry) => entry.split(":")[0])).size === 1 ? entries : [text];
}

function project(files) {
  const dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "andon-docs-")));
  onTestFinished(() => fs.rmSync(dir, { recursive: true }));
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(dir, file)), { recursive: true });
    fs.writeFileSync(path.join(dir, file), text);
  }
  return dir;
}

const editor = (name) => z.fromJSONSchema(JSON.parse(read(`schema/${name}.schema.json`)));

test.for(examples("yaml"))("$name loads, and suits the editors' schema", async ({ text }) => {
  const specs = Object.fromEntries(Object.entries(SPECS).map(([file, content]) => [`shop/${file}`, content]));
  for (const example of alternatives(text)) {
    const config = /^checks:/m.test(example) ? example : example + SOME_CHECK;
    const top = project({ ...specs, "shop/andon.yaml": config, "held/tests/test_held.py": "" });
    const dir = path.join(top, "shop");
    expect((await openContract(dir, dir)).checks.map(({ name }) => name)).toEqual(Object.keys(parse(config).checks));
    expect(editor("andon").safeParse(parse(config)).error).toBeUndefined();
  }
});

test.for(examples("markdown"))("$name loads as a task, and suits the editors' schema", ({ text }) => {
  const [, yaml, goal] = text.split(/^---\n/m);
  const front = parse(yaml);
  const context = Object.fromEntries((front.context ?? []).map((file) => [file, "Some context."]));
  const dir = project({ "andon.yaml": SOME_CHECK, "task.md": text, ...context });
  expect(loadContract(dir, dir, { task: "task.md" }).goal).toBe(goal.trim());
  expect(editor("task").safeParse(front).error).toBeUndefined();
});

test.for([
  ["env: {PORT: 3000}", true],
  ["limits: {cost: 2.5, tokens: 5M}", true],
  ["check: {tests: npm test}", false],
  ["checks: {tests: {run: npm test, report: xunit}}", false],
  ["limits: {time: 90}", false],
])("the editors' schema on `%s`: %s", ([yaml, isValid]) => {
  expect(editor("andon").safeParse(parse(yaml)).success).toBe(isValid);
});
