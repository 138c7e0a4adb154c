// Hands an agent the hook for one turn. Nothing is written outside the scratch folder, and no other hook gains trust.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { AndonError } from "../../core/error.ts";
import type { Turn } from "../agent.ts";
import { claudeHook, codexHook, geminiHook, opencodePlugin } from "./entries.ts";
import { runLine } from "./line.ts";
import { type Settings, settingsIn, withEntry } from "./settings.ts";

/** Claude Code takes one `--settings`, so that of the contract's `args` is taken in. */
export function claudeFlags({ socket, cwd, scratch }: Turn, given = "{}"): string[] {
  if (socket === undefined) return [];
  const text = given.trim().startsWith("{") ? given : fs.readFileSync(path.resolve(cwd, given), "utf8");
  const entry = { hooks: [claudeHook(runLine("claude", socket))] };
  const file = path.join(scratch, "claude-settings.json");
  writePrivately(file, withEntry(parsed(text, "PreToolUse", "`--settings` in `agent.args`"), "PreToolUse", entry));
  return ["--settings", file];
}

/** Codex trusts a hook by the hash of its entry, so this trusts andon's alone. */
export function codexFlags({ socket }: Turn): string[] {
  if (socket === undefined) return [];
  const { type, command, timeout } = codexHook(runLine("codex", socket));
  const identity = { event_name: "pre_tool_use", hooks: [{ async: false, command, timeout, type }] };
  const hash = createHash("sha256").update(JSON.stringify(identity)).digest("hex");
  return [
    ...["-c", `hooks.PreToolUse=[{hooks=[{type="${type}",command=${JSON.stringify(command)},timeout=${timeout}}]}]`],
    ...["-c", `hooks.state={"/<session-flags>/config.toml:pre_tool_use:0:0"={trusted_hash="sha256:${hash}"}}`],
  ];
}

/** Gemini CLI has no flag for a hook. It gets a home of links to the user's, in which only the settings are a copy. */
export function geminiEnv({ socket, scratch }: Turn, state: string): Record<string, string> {
  if (socket === undefined) return {};
  const [home, file] = [path.join(scratch, "gemini-home"), path.join(state, "settings.json")];
  const text = fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
  const bare = text.replace(/("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\//g, "$1");
  const entry = { hooks: [geminiHook(runLine("gemini", socket))] };
  const settings = withEntry(parsed(bare, "BeforeTool", file), "BeforeTool", entry);
  // Its transcripts must land where they always do.
  fs.mkdirSync(path.join(state, "tmp"), { recursive: true });
  mirror(path.dirname(state), home, (name) => name === ".agents" || name === ".env");
  mirror(state, path.join(home, ".gemini"), (name) => name !== "settings.json");
  writePrivately(path.join(home, ".gemini", "settings.json"), settings);
  return { GEMINI_CLI_HOME: home };
}

export function opencodePlugins({ socket, scratch }: Turn): string[] {
  if (socket === undefined) return [];
  const file = path.join(scratch, "andon-run.js");
  fs.writeFileSync(file, opencodePlugin(runLine("opencode", socket)));
  return [pathToFileURL(file).href];
}

function mirror(from: string, to: string, isLinked: (name: string) => boolean): void {
  fs.mkdirSync(to, { recursive: true });
  for (const name of fs.readdirSync(from).filter(isLinked)) fs.symlinkSync(path.join(from, name), path.join(to, name));
}

const writePrivately = (file: string, settings: Settings): void =>
  fs.writeFileSync(file, JSON.stringify(settings), { mode: 0o600 });

function parsed(text: string, event: string, name: string): Settings {
  try {
    return settingsIn(text, event);
  } catch {
    throw new AndonError("setup", `${name} cannot be read as the agent's settings.`, "Mend it, then `andon resume`.");
  }
}
