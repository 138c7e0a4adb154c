import type { AgentChoice, Lack } from "../agent.ts";

/** A key goes only to an address that the user paired it with. A local server needs none. */
export function keyFor(
  { url = "", key: named }: AgentChoice,
  env: Readonly<Record<string, string>>,
): { key?: string } | Lack {
  const variable = named ?? (new URL(url).origin === "https://api.openai.com" ? "OPENAI_API_KEY" : undefined);
  if (variable === undefined) return {};
  const key = env[variable]?.trim();
  if (key && /^[ -~]+$/.test(key)) return { key };
  const message = `$${variable} ${key ? "holds characters that no key has" : "is not set"}.`;
  return { message, hint: `Export the key for ${url} as ${variable}.` };
}
