import { expect } from "vitest";
import { expects, shop } from "../pinning/shop.ts";

export const code = (body) => ({ "src/say.sh": `say() { ${body}; }\n` });
export const RIGHT = code("[ $1 = a ] && echo a || echo $1$1");
export const RED = { "tests/doubles": expects("b", "bb") };

/** A shop with a red test, and a run open in its tree. */
export async function opened({ files = RED, ...rest } = {}, ...args) {
  const one = shop({ files, ...rest });
  expect(await one.json("run", "--here", ...args)).toMatchObject({ code: 3, status: "waiting", reason: "work" });
  return one;
}

export const payload = (one, more = {}) =>
  JSON.stringify({
    session_id: "one",
    cwd: one.dir,
    hook_event_name: "Stop",
    last_assistant_message: "Done.",
    ...more,
  });

/** The agent would stop. It gets `reason` if it must go on, and the person gets `systemMessage`. */
export async function stop(one, more = {}, { agent = "claude", ...options } = {}) {
  const { code, stdout, stderr } = await one.andon("hook", agent, "--stop", { input: payload(one, more), ...options });
  expect([code, stderr]).toEqual([0, ""]);
  return JSON.parse(stdout || "{}");
}

/** Runs the line that the prompt offers, once the gates have let it. */
export async function putBack(one, reason) {
  const [command] = /git diff-tree .*/.exec(reason);
  expect(await asTool(one, "Bash", { command })).toBe("");
  one.sh(command);
}

export async function asTool(one, tool_name, tool_input) {
  const { stdout, stderr } = await one.andon("hook", "claude", { input: JSON.stringify({ tool_name, tool_input }) });
  return stdout + stderr;
}
