import type { Keys } from "../../check.ts";

const INTERPRETED =
  /^\s*(?:\w+=\S*\s+)*(?:(?:sh|bash|node|python[\d.]*|ruby|perl|bun)\s+(?:-\S+\s+)*)?["']?([^\s"'<>$]+)/;

/** What may be a script that a command judge runs: each program in its line, or an interpreter's first argument. */
export const scriptsOf = ({ agent }: Keys): string[] =>
  (agent?.command ?? "")
    .split(/[;&|\n]+/)
    .flatMap((part) => INTERPRETED.exec(part)?.[1] ?? [])
    .filter((word) => /\w[./]|\/\w/.test(word));
