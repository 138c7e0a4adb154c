// From the bytes on stdin to a tool call. Whatever cannot be read throws, and so refuses.
import path from "node:path";
import { HOOK_SIZE, type ToolCall } from "../core/call.ts";
import { AndonError } from "../core/error.ts";
import { type Dialect, fieldsOf, maybe, text } from "./dialect.ts";

const tooLarge = (what: string, most: number): AndonError =>
  new AndonError("usage", `${what} is over ${most / 2 ** 20} MB.`, "Do it in smaller pieces.");

export const readPayload = (): Promise<string> =>
  new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    process.stdin
      .on("data", (chunk: Buffer) => {
        size += chunk.length;
        // The rest is still read, since an agent may take a broken pipe for a hook that has no opinion.
        if (size <= HOOK_SIZE.payload) chunks.push(chunk);
      })
      .on("error", reject)
      .on("end", () =>
        size > HOOK_SIZE.payload
          ? reject(tooLarge("The payload", HOOK_SIZE.payload))
          : resolve(Buffer.concat(chunks).toString()),
      );
  });

/** Undefined for an event that is no tool call. */
export function callIn(json: string, dialect: Dialect): ToolCall | undefined {
  try {
    const raw = fieldsOf(parse(json), "it");
    const event = maybe(raw, "hook_event_name");
    if (event !== undefined && !dialect.events.includes(event)) {
      if (!/^(?:pre|before).?tool/i.test(event)) return undefined;
      throw new SyntaxError(`its event, ${event}, is that of another agent`);
    }
    const payload = dialect.unwrap?.(raw) ?? raw;
    const name = text(payload, "tool_name");
    const read = Object.hasOwn(dialect.tools, name) ? dialect.tools[name] : undefined;
    const { dir = ".", ...action } = read?.(fieldsOf(payload.tool_input, "the tool's input")) ?? {};
    if (Buffer.byteLength(action.line ?? "") > HOOK_SIZE.line) throw tooLarge("The shell line", HOOK_SIZE.line);
    return { ...action, cwd: path.resolve(maybe(payload, "cwd") ?? ".", dir) };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const hint = "Check that the hook names the agent that calls it. `andon gate install <agent>` writes it.";
    throw new AndonError("usage", `The payload cannot be read: ${error.message}.`, hint);
  }
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json.replace(/^\uFEFF/, ""));
  } catch {
    // The parser's own message quotes the payload, which may hold a secret.
    throw new SyntaxError(json.trim() === "" ? "it is empty" : "it is not JSON");
  }
}
