import { join, resolve } from "node:path";
import { under } from "../workspace/sandbox/places.ts";
import type { Agent, AgentChoice, Turn, TurnEnd } from "./agent.ts";
import { Follower } from "./follow.ts";
import { chosen, given, Headless, opening } from "./headless.ts";
import { geminiEnv } from "./hooks/passing.ts";
import { objectIn, sumOf } from "./json.ts";
import { homeOf, pathsIn, recoverFrom, type Transcripts } from "./trail.ts";

type Event = {
  type?: string;
  session_id?: string;
  role?: string;
  content?: string;
  tool_name?: string;
  parameters?: Record<string, unknown>;
  error?: { message?: string };
  stats?: { total_tokens?: number };
};

// An API failure exits with its HTTP status, of which a process keeps one byte.
const EXIT = {
  noLogin: 41,
  turnLimit: 53,
  badRequest: 400 % 256,
  unauthorized: 401 % 256,
  forbidden: 403 % 256,
  noModel: 404 % 256,
  limited: 429 % 256,
};
const LOGIN = "Run `gemini` once to sign in, or set GEMINI_API_KEY.";
/** The two ways in which it logs the retry of a 429. */
const RETRY = /^Attempt \d+ failed(?: with (?:status )?429|: (.*)\. Retrying after (\d+)ms)/;

export const gemini: Agent = {
  name: "gemini",
  title: "Gemini CLI",
  program: "gemini",
  meters: ["tokens"],
  state: under("GEMINI_CLI_HOME", "~", "/.gemini/"),

  work(choice, turn) {
    const cli = new Headless(turn);
    const home = resolve(turn.cwd, turn.env.GEMINI_CLI_HOME || homeOf(turn), ".gemini");
    let failure: string | undefined;
    let until: number | undefined;

    function onEvent(event: Event): void {
      if (event.type === "init" && event.session_id) {
        const conversation = { id: event.session_id, home };
        cli.opened(conversation, transcripts(conversation, cli.tally));
      } else if (event.type === "message" && event.role === "assistant") {
        cli.answered();
        cli.claim += event.content ?? "";
      } else if (event.type === "tool_use") {
        cli.claim = "";
        cli.usesTool(event.tool_name, event.parameters);
      } else if (event.type === "result") {
        failure = event.error?.message;
        cli.tally.atLeast({ tokens: event.stats?.total_tokens });
      }
    }

    function onLog(line: string): void {
      const retry = line.match(RETRY);
      if (retry) cli.throttled(retry[1] ?? "Gemini CLI was answered with 429.", Number(retry[2] ?? 0));
      const delay = line.match(/^\s+retryDelayMs: (\d+)/)?.[1];
      if (delay) until = Date.now() + Number(delay);
    }

    return cli.run({
      argv: argvOf(choice, turn),
      env: geminiEnv(turn, home),
      install: "@google/gemini-cli",
      onEvent,
      onLog,
      onExit(code, log): TurnEnd | undefined {
        const message = failure ?? log;
        if (code === EXIT.turnLimit) return cli.ended();
        if (code === EXIT.limited) return { how: "limited", message, until };
        if (code === EXIT.noModel) return { how: "refused", message, hint: "Check `agent.model` in andon.yaml." };
        if (refusesLogin(code, message)) return { how: "refused", message, hint: LOGIN };
        return failure === undefined ? undefined : { how: "crashed", message };
      },
    });
  },

  recover: (scratch) => recoverFrom(scratch, transcripts),
};

function argvOf(choice: AgentChoice, turn: Turn): string[] {
  const ownMode = given(choice, "--approval-mode", "--yolo", "-y") !== undefined;
  const ownServers = given(choice, "--allowed-mcp-server-names") !== undefined;
  return [
    ...["gemini", "--output-format", "stream-json", ...opening("--include-directories", turn), "--skip-trust"],
    // `--allowed-tools` looks narrower, but it outranks the user's own deny rules, which this mode does not.
    ...(ownMode ? [] : ["--approval-mode", "yolo"]),
    // The mode would approve every MCP tool too, and the work needs none.
    ...(ownMode || ownServers ? [] : ["--allowed-mcp-server-names", "none"]),
    ...chosen(choice),
  ];
}

function refusesLogin(code: number | null, message: string): boolean {
  // Google answers a wrong or expired key with a 400.
  if (code === EXIT.badRequest) return /API[ _]key/i.test(message);
  return code === EXIT.noLogin || code === EXIT.unauthorized || code === EXIT.forbidden;
}

/** The stream has usage only at its end. */
const transcripts: Transcripts = ({ id, home }, tally) => {
  const isOurs = (file: string): boolean => file.endsWith(`-${id.slice(0, 8)}.jsonl`);
  let chats: string | undefined;
  return new Follower(
    () => {
      chats ??= pathsIn(join(home, "tmp"))
        .map((project) => join(project, "chats"))
        .find((folder) => pathsIn(folder).some(isOurs));
      return chats ? [...pathsIn(chats).filter(isOurs), ...pathsIn(join(chats, id))] : [];
    },
    (line) => {
      const message = objectIn<{ id?: string; tokens?: { total?: number } | null }>(line);
      if (message?.id) tally.count(message.id, { tokens: sumOf(message.tokens?.total) });
    },
  );
};
