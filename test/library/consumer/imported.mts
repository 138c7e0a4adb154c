// CI compiles and runs this against the packed package, in a project whose check wants a NOTES.md.
import assert from "node:assert/strict";
import { type Agent, AndonError, type RunEvent, run } from "andon";

const agent: Agent = async ({ shell }) => {
  await shell("echo Some notes. > NOTES.md");
};
const kinds: RunEvent["kind"][] = [];
const result = await run({ agent, limits: { confirm: "1ms" }, onEvent: ({ kind }) => kinds.push(kind) });
assert.equal(result.reason, "verified");
assert.equal(kinds.at(-1), "ended");

// @ts-expect-error The types know the limits.
await assert.rejects(run({ limits: { round: 1 } }), AndonError);
