// A script in another language, given on the line. Only well-known calls with literal arguments are read.
import type { Inner } from "./wrappers.ts";

const DELETES =
  /\b(?:rmtree|rm_rf|rm_r|remove_tree|rmSync|rmdirSync|rimrafSync|removeSync|removeDir|fs\.rm|promises\.rm)[( ]\s{0,9}(?:([\w.]{0,30}(?:expanduser|expand_path)\()?(["'`])([^"'`\n]{1,500})\2|[^\n;]{0,40}?(?:homedir\(\)|home\(\)|\bHOME\b|Dir\.home))/g;
const OPENS =
  /\b(?:(?:writeFile|appendFile|unlink)(?:Sync)?|os\.remove|File\.write)\(\s{0,9}["'`]([^"'`\n]{1,500})["'`]|\bopen\(\s{0,9}["']([^"'\n]{1,500})["']\s{0,9},\s{0,9}(?:mode=)?["'][wax]|\bPath\(["']([^"'\n]{1,500})["']\)\.(?:write_|unlink)/g;
const SPAWNS =
  /\b(?:system|popen|shell_exec|(?:exec|execFile|spawn)Sync|subprocess\.\w{1,20})[( ]((?:[\s,[]{0,9}(?:"[^"\n]{0,500}"|'[^'\n]{0,500}'|`[^`\n]{0,500}`)){1,50})/g;
const STRING = /"[^"]*"|'[^']*'|`[^`]*`/g;

/** Those in a string or a comment are left out, going by what stands before them on their line. */
function found(pattern: RegExp, code: string): RegExpExecArray[] {
  return [...code.matchAll(pattern)].filter(({ index }) => {
    const before = code.slice(Math.max(0, index - 500), index);
    return !/["'`#]|\/\//.test(before.slice(before.lastIndexOf("\n") + 1).replace(STRING, ""));
  });
}

export const deletedIn = (code: string, home: string): string[] =>
  found(DELETES, code).map(([, expands, , file]) =>
    file === undefined ? home : expands ? file.replace(/^~/, home) : file,
  );

export const writtenIn = (code: string): string[] => found(OPENS, code).map((match) => match.slice(1).join(""));

export const spawnedIn = (code: string): Inner[] =>
  found(SPAWNS, code).map(([, strings = ""]) => {
    const words = (strings.match(STRING) ?? []).map((text) => text.slice(1, -1));
    return words[0]?.includes(" ") ? { line: words[0] } : { words };
  });
