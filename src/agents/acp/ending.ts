// Reads an ACP agent's failure. The protocol has a code only for a missing login, so the rest is in the error's words.
import { RequestError } from "@agentclientprotocol/sdk";
import type { TurnEnd } from "../agent.ts";
import type { Exit } from "./wire.ts";

const AUTH_REQUIRED = -32000;
const LIMITED = /\b[45]29\b|too many requests|rate.?limit|usage.?limit|quota|resource.*exhausted|overloaded/i;
const NO_LOGIN = /\b401\b|unauthori[sz]ed|unauthenticated|authenticat|ProviderAuthError|API[ _-]?key/i;
const LOGIN = "Start the agent once by itself to log in, or set its key. andon does not log in for it.";
/** How a request that will be sent again shows: in a thought of Gemini CLI, and in the log of OpenCode. */
const RETRY = /^\[Retry \d+\/\d+\] (.*)|^\S+ level=ERROR \S+ message="stream error" .* small=false .*?error\S*="(.*)"/;

export function failureOf(method: string, error: unknown): TurnEnd {
  if (!(error instanceof RequestError))
    return { how: "crashed", message: `The agent's \`${method}\` failed: ${error}` };
  const words = [error.message, error.data === undefined ? "" : JSON.stringify(error.data)].join(" ").trim();
  const message = `The agent answered \`${method}\` with error ${error.code}: ${words}`;
  if (error.code === 429 || error.code === 529 || LIMITED.test(words)) return { how: "limited", message };
  if ([AUTH_REQUIRED, 401, 403].includes(error.code) || NO_LOGIN.test(words))
    return { how: "refused", message, hint: LOGIN };
  return { how: "crashed", message };
}

export function exitOf(method: string, { code, said }: Exit): TurnEnd {
  const words = said ? `: ${said}` : ".";
  if (code === 126 || code === 127) {
    const hint = "Check `agent.command`: its program must be executable, and on PATH or in the checkout.";
    return { how: "refused", message: `Cannot start the agent${words}`, hint };
  }
  const how = code === null ? "was killed" : `exited with ${code}`;
  return { how: "crashed", message: `The agent ${how} before it answered \`${method}\`${words}` };
}

export const isRetry = (line: string): boolean => RETRY.test(line);

/** The cause, where a line tells of a rate limit that it means to wait out. */
export function limitIn(line: string): string | undefined {
  const [, gemini, opencode] = RETRY.exec(line) ?? [];
  return LIMITED.test(gemini ?? opencode ?? "") ? (gemini ?? opencode) : undefined;
}
