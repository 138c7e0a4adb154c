// The agent's program, and the messages on its stdin and stdout.
import { join } from "node:path";
import { PassThrough } from "node:stream";
import type { AnyMessage, Stream } from "@agentclientprotocol/sdk";
import type { Turn } from "../agent.ts";
import { Follower } from "../follow.ts";
import { objectIn } from "../json.ts";
import { lastWords, oneLine } from "../words.ts";

/** How long it may take to write its records and go, once its stdin has ended. */
const GRACE_MS = 3000;
/** The SDK prints a complaint about each kind that it does not know, so only those that andon reads reach it. */
const READ_UPDATES = ["agent_message_chunk", "agent_thought_chunk", "tool_call", "tool_call_update", "usage_update"];

type Sent = { jsonrpc?: unknown; id?: unknown; method?: unknown; params?: { update?: { sessionUpdate?: string } } };

/** `said` is the end of what it printed outside the protocol. */
export type Exit = { code: number | null; said: string };

export type Wire = { stream: Stream; exited: Promise<Exit>; close(): Promise<Exit> };

export function openWire(
  turn: Turn,
  command: string,
  env: Record<string, string>,
  onLog: (line: string) => void,
): Wire {
  const logFile = join(turn.scratch, "stderr.log");
  const [stdin, ending, awaited] = [new PassThrough(), new AbortController(), new Set<unknown>()];
  let said = "";
  let hasJunk = false;
  let incoming: ReadableStreamDefaultController<AnyMessage> | undefined;

  const readable = new ReadableStream<AnyMessage>({
    start(controller) {
      incoming = controller;
    },
    cancel() {
      incoming = undefined;
    },
  });
  const writable = new WritableStream<AnyMessage>({
    write(message) {
      if ("method" in message && "id" in message) awaited.add(message.id);
      if (stdin.writable) stdin.write(`${JSON.stringify(message)}\n`);
    },
  });

  // The SDK's own reader would answer junk with an error, and tell nobody.
  function onLine(line: string): void {
    const message = objectIn<Sent>(line.trim());
    if (message?.jsonrpc === "2.0" && (typeof message.method === "string" || awaited.delete(message.id))) {
      const isRead = READ_UPDATES.includes(message.params?.update?.sessionUpdate ?? "");
      if (message.method !== "session/update" || isRead) incoming?.enqueue(message as AnyMessage);
    } else if (line.trim()) {
      said = lastWords(`${said}\n${line}`);
      if (!hasJunk)
        turn.notice(`The agent printed a line that is not ACP, and such lines are skipped: ${brief(turn, line)}`);
      hasJunk = true;
    }
  }

  const logs = new Follower(
    () => [logFile],
    (line) => {
      said = lastWords(`${said}\n${line}`);
      onLog(line);
    },
  );
  const argv = ["/bin/sh", "-c", 'exec /bin/sh -c "$2" 2>>"$1"', "sh", logFile, command];
  const exited = logs.during(turn.exec({ argv, env, stdin, onLine, signal: ending.signal })).then(({ code }) => {
    if (said) turn.log(said);
    return { code, said };
  });
  return {
    stream: { readable, writable },
    exited,
    close() {
      stdin.end();
      const timer = setTimeout(() => ending.abort(), GRACE_MS);
      return exited.finally(() => clearTimeout(timer));
    },
  };
}

/** Masked before it is cut, since half a secret would not be known. */
export const brief = (turn: Turn, text: string): string => oneLine(turn.mask(text).replaceAll(`${turn.cwd}/`, ""));
