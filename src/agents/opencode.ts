import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { under } from "../workspace/sandbox/places.ts";
import type { Agent, Turn, TurnEnd } from "./agent.ts";
import { chosen, given, Headless } from "./headless.ts";
import { opencodePlugins } from "./hooks/passing.ts";
import { objectIn, sumOf } from "./json.ts";
import { Tally } from "./tally.ts";
import { homeOf, readTrail } from "./trail.ts";

type Failure = {
  name?: string;
  data?: { message?: string; statusCode?: number; responseHeaders?: Record<string, string> };
};
type Part = {
  id?: string;
  text?: string;
  tool?: string;
  state?: { input?: Record<string, unknown> };
  tokens?: { input?: number; output?: number; reasoning?: number; cache?: { read?: number; write?: number } };
  cost?: number;
};
type Event = { type?: string; sessionID?: string; part?: Part; error?: Failure };

const LOGIN = "Run `opencode auth login`, and check `agent.model`, which is written provider/model.";
/** Its log has the provider's words for a failed request, but not the status. */
const LIMITED = /\b429\b|too many requests|rate.?limit|usage limit|quota|resource.*exhausted|overloaded/i;
const QUERY_EVERY_MS = 5000;

export const opencode: Agent = {
  name: "opencode",
  title: "OpenCode",
  program: "opencode",
  meters: ["tokens", "cost"],
  state: [
    ...under("XDG_DATA_HOME", "~/.local/share", "/opencode/"),
    ...under("XDG_STATE_HOME", "~/.local/state", "/opencode/"),
    // It installs its plug-ins' library there.
    ...under("XDG_CONFIG_HOME", "~/.config", "/opencode/"),
  ],

  async work(choice, turn) {
    const cli = new Headless(turn);
    let id: string | undefined;
    let failure: Failure | undefined;
    let unknownModel: string | undefined;
    let delegated = false;
    let query: Promise<void> | undefined;
    let queried = 0;

    function onEvent({ type, sessionID, part, error }: Event): void {
      id ??= sessionID;
      if (id) cli.opened({ id, home: homeOf(turn) });
      if (type === "step_start") cli.answered();
      else if (type === "text") cli.claim = part?.text ?? "";
      else if (type === "tool_use") cli.usesTool(part?.tool, part?.state?.input);
      else if (type === "error") failure = error;
      else if (type === "step_finish" && part?.id) {
        const { input, output, reasoning, cache } = part.tokens ?? {};
        failure = undefined;
        cli.tally.count(part.id, {
          tokens: sumOf(input, output, reasoning, cache?.read, cache?.write),
          cost: part.cost,
        });
      }
    }

    function onLog(line: string): void {
      unknownModel ??= line.match(/ level=ERROR .*? error="ProviderModelNotFoundError: ([^"]*)/)?.[1];
      const cause = line.match(/^\S+ level=ERROR \S+ message="stream error" .* small=false .*?error\S*="(.*)"/)?.[1];
      if (cause && LIMITED.test(cause)) cli.throttled(cause);
      const subagent = line.match(/^\S+ level=INFO \S+ message=stream .* agent=(\S+) mode=subagent/)?.[1];
      if (!subagent) return;
      delegated = true;
      cli.doing(`subagent: ${subagent}`);
      if (query || Date.now() - queried < QUERY_EVERY_MS) return;
      query = countSubagents().finally(() => {
        [query, queried] = [undefined, Date.now()];
      });
    }

    async function countSubagents(): Promise<void> {
      try {
        for (const { id: child, ...usage } of await spendOf(id, turn.env))
          if (child !== id) cli.tally.count(child, usage);
      } catch (error) {
        cli.doing(`cannot read what OpenCode's subagents spent: ${error}`);
      }
    }

    const end = await cli.run({
      argv: [
        ...["opencode", "run", "--format", "json", "--print-logs"],
        // Without a title it pays a model for one, and reports that nowhere.
        ...(given(choice, "--title") === undefined ? ["--title", "andon"] : []),
        ...chosen(choice),
      ],
      env: settingsOf(turn),
      install: "opencode-ai",
      onEvent,
      onLog,
      onExit: () => failure && (unknownModel ? { how: "refused", message: unknownModel, hint: LOGIN } : endOf(failure)),
    });
    await query;
    if (delegated) await countSubagents();
    const { tokens, cost } = cli.tally.total;
    if (tokens && !cost) cli.doing("OpenCode knows no price for this model, so `cost` is not metered");
    return end;
  },

  async recover(scratch) {
    const { conversation, spent } = readTrail(scratch);
    const tally = new Tally();
    tally.atLeast(spent ?? {});
    // Where the database cannot be asked, what was seen live stands.
    for (const { id, ...usage } of await spendOf(conversation?.id, process.env).catch(() => [])) tally.count(id, usage);
    return tally.total;
  },
};

/** Adds the hook, and lets it write the scratch folder, and go on after a refused tool call, which would otherwise end the round. */
function settingsOf(turn: Turn): Record<string, string> {
  const { env, scratch } = turn;
  const permission = objectIn<{ external_directory?: string | object }>(env.OPENCODE_PERMISSION ?? "{}");
  const config = objectIn<{ experimental?: object; plugin?: unknown[] }>(env.OPENCODE_CONFIG_CONTENT ?? "{}");
  const outside = permission?.external_directory;
  const external_directory = {
    ...(typeof outside === "string" ? { "*": outside } : outside),
    [`${scratch}/*`]: "allow",
  };
  const experimental = { continue_loop_on_deny: true, ...config?.experimental };
  const plugin = [config?.plugin ?? [], opencodePlugins(turn)].flat();
  // A value of the user's that is not plain JSON is left as it is.
  return {
    ...(permission && { OPENCODE_PERMISSION: JSON.stringify({ ...permission, external_directory }) }),
    ...(config && { OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...config, experimental, plugin }) }),
  };
}

function endOf({ name, data }: Failure): TurnEnd {
  const message = data?.message ?? `OpenCode failed with ${name}.`;
  if (name === "ProviderAuthError" || data?.statusCode === 401) return { how: "refused", message, hint: LOGIN };
  if (data?.statusCode !== 429 && data?.statusCode !== 529) return { how: "crashed", message };
  const after = data.responseHeaders?.["retry-after"] ?? "";
  const until = /^[\d.]+$/.test(after) ? Date.now() + Number(after) * 1000 : Date.parse(after);
  return { how: "limited", message, until: until || undefined };
}

/** A conversation and its subagents, a row each. They are in OpenCode's database alone, which its own CLI can query. */
async function spendOf(
  id: string | undefined,
  env: NodeJS.ProcessEnv,
): Promise<{ id: string; tokens: number; cost: number }[]> {
  if (!id || !/^\w+$/.test(id)) return [];
  const sql = `with recursive family(id) as
      (select '${id}' union select session.id from session join family on session.parent_id = family.id)
    select id, cost, tokens_input + tokens_output + tokens_reasoning + tokens_cache_read + tokens_cache_write as tokens
    from session where id in family`;
  // Away from the checkout and without plug-ins, so that it runs nothing that the agent wrote.
  const options = { env, cwd: "/", timeout: 20_000 };
  const { stdout } = await promisify(execFile)("opencode", ["db", sql, "--format", "json", "--pure"], options);
  return JSON.parse(stdout);
}
