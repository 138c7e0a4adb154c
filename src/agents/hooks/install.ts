// `andon gate install <agent>`: the hook in a project's own settings, where a team shares it.
import fs from "node:fs";
import path from "node:path";
import { AndonError } from "../../core/error.ts";
import type { Repository } from "../../workspace/repository.ts";
import { claudeHook, codexHook, copilotHook, cursorHook, geminiHook, opencodePlugin } from "./entries.ts";
import { FAILED, installedLine } from "./line.ts";
import { settingsIn, textOf, withEntry } from "./settings.ts";

/** The file's new text, with the hook's `line` or without one. An undefined text is no file. */
type Rewrite = (text: string | undefined, line: string | undefined) => string | undefined;

type Target = { name: string; file: string; rewrite: Rewrite; note?: string };

/** `base` is what a new file starts with. */
const inJson =
  (event: string, entryFor: (line: string) => object, base = {}): Rewrite =>
  (text, line) => {
    const settings = settingsIn(text ?? "", event);
    const changed = withEntry(settings, event, line === undefined ? undefined : entryFor(line));
    if (changed === settings) return text;
    if (line !== undefined) return textOf({ ...base, ...changed }, text ?? "");
    return JSON.stringify(changed) === JSON.stringify(base) ? undefined : textOf(changed, text ?? "");
  };

const asPlugin: Rewrite = (text, line) => {
  if (text === undefined || text.includes(FAILED))
    return line && opencodePlugin(line, "^(bash|write|edit|multiedit|apply_patch)$");
  if (line === undefined) return text;
  throw new SyntaxError("it is not andon's plug-in");
};

const group = (matcher: string, hookFor: (line: string) => object) => (line: string) => ({
  matcher,
  hooks: [hookFor(line)],
});

export const TARGETS: Target[] = [
  {
    name: "claude",
    file: ".claude/settings.json",
    rewrite: inJson("PreToolUse", group("Bash|Monitor|Write|Edit|MultiEdit|NotebookEdit", claudeHook)),
  },
  {
    name: "codex",
    file: ".codex/hooks.json",
    rewrite: inJson("PreToolUse", group("Bash|apply_patch", codexHook)),
    note: "Codex SKIPS the hook silently until you trust it: start `codex` here, trust the project, and approve the hook in `/hooks`.",
  },
  {
    name: "gemini",
    file: ".gemini/settings.json",
    rewrite: inJson("BeforeTool", group("^(run_shell_command|write_file|replace)$", geminiHook)),
    note: "Gemini CLI SKIPS the hook in a folder that you have not trusted, and under `--skip-trust`: start `gemini` here, and trust the folder.",
  },
  { name: "opencode", file: ".opencode/plugins/andon.js", rewrite: asPlugin },
  {
    name: "cursor",
    file: ".cursor/hooks.json",
    rewrite: inJson("preToolUse", (line) => ({ ...cursorHook(line), matcher: "Shell|Write|Delete" }), { version: 1 }),
    note: "This hook follows Cursor's documentation, and is untested. It runs only in a trusted workspace.",
  },
  {
    name: "copilot",
    file: ".github/hooks/andon.json",
    rewrite: inJson("preToolUse", copilotHook, { version: 1 }),
    note: "This hook follows the documentation of Copilot CLI, and is untested. It runs only in a trusted folder.",
  },
];

export const agentInstallers = TARGETS.map((target) => ({
  name: target.name,
  install({ root }: Pick<Repository, "root">): { files: string[]; notes: string[] } {
    const { line, note } = installedLine(target.name);
    return { files: put(root, target, line), notes: [note, ...(target.note ? [target.note] : [])] };
  },
  remove: ({ root }: Pick<Repository, "root">): { files: string[]; notes: string[] } => ({
    files: put(root, target, undefined),
    notes: [],
  }),
}));

function put(root: string, target: Target, line: string | undefined): string[] {
  const file = path.join(root, target.file);
  const before = fs.existsSync(file) ? fs.readFileSync(file, "utf8") : undefined;
  const after = rewritten(target, before, line);
  if (after === before) return [];
  if (after !== undefined) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, after);
    return [file];
  }
  fs.rmSync(file);
  for (let dir = path.dirname(file); dir !== root && isEmptyFolder(dir); dir = path.dirname(dir)) fs.rmdirSync(dir);
  return [file];
}

const isEmptyFolder = (dir: string): boolean => fs.lstatSync(dir).isDirectory() && fs.readdirSync(dir).length === 0;

function rewritten({ file, rewrite }: Target, text: string | undefined, line: string | undefined): string | undefined {
  try {
    return rewrite(text, line);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // The parser quotes the text, and settings may hold a key.
    const cause = error.message.replace(/, (?:\.\.\.)?".*/s, "");
    const hint = "Mend it or move it away, then try again. andon takes only plain JSON, since it would lose comments.";
    throw new AndonError("usage", `${file} cannot be used, and is left as it is: ${cause}.`, hint);
  }
}
