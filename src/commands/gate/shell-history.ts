// The command that a person last typed, from their shell's history file.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { AndonError } from "../../core/error.ts";

function historyFile(): string {
  const { HISTFILE, SHELL = "", ZDOTDIR, XDG_DATA_HOME } = process.env;
  if (HISTFILE) return HISTFILE.replace(/^~(?=\/)/, os.homedir());
  const defaults: Record<string, string> = {
    zsh: path.join(ZDOTDIR || os.homedir(), ".zsh_history"),
    fish: path.join(XDG_DATA_HOME || path.join(os.homedir(), ".local/share"), "fish/fish_history"),
  };
  return defaults[path.basename(SHELL)] ?? path.join(os.homedir(), ".bash_history");
}

/** fish writes YAML of a kind; zsh may lead with a time, and bash may put one on a line of its own. */
function commandsIn(text: string): string[] {
  if (/^- cmd: /m.test(text)) {
    return Array.from(text.matchAll(/^- cmd: (.*)/gm), ([, line = ""]) =>
      line.replace(/\\([\\n])/g, (_, char) => (char === "n" ? "\n" : char)),
    );
  }
  const lines = text.replace(/\\+\r?\n/g, " ").split(/\r?\n/);
  return lines.map((line) => line.replace(/^: \d+:\d+;|^#\d+$/, "").trim());
}

const HINT = "bash writes it only at exit, or on `history -a`. Or give the line with --command.";

export function lastTyped(): string {
  const file = historyFile();
  if (!fs.existsSync(file)) throw new AndonError("usage", `There is no shell history at ${file}.`, HINT);
  const isOurs = (line: string): boolean => /^(?:history\b|.*\bandon(?:\.js)? +(?:--json +)?gate\b)/.test(line);
  const line = commandsIn(fs.readFileSync(file, "utf8")).findLast((line) => line !== "" && !isOurs(line));
  if (line === undefined) throw new AndonError("usage", `${file} holds no command.`, HINT);
  return line;
}
