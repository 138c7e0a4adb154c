import { ReportError } from "../formats/format.ts";
import { type CoverageFormat, linesFor, type Profile } from "./format.ts";

const BLOCK = /^(.+):(\d+)\.\d+,(\d+)\.(\d+) (\d+) (\d+)$/;

export const go: CoverageFormat = {
  name: "go",
  title: "Go coverage",
  start: /^mode: \w+/,
  parse(text) {
    const files: Profile["files"] = new Map();
    for (const [at, row] of text.split(/\r?\n/).entries()) {
      // Profiles that were joined repeat the mode.
      if (row === "" || row.startsWith("mode: ")) continue;
      const [, name, from, to, column, statements, hits] = BLOCK.exec(row) ?? [];
      if (!name) throw new ReportError("a line is not `file:from,to statements count`", at + 1);
      const lines = linesFor(files, name);
      // A block ends before its last column.
      const last = Math.max(Number(from), Number(to) - (column === "1" ? 1 : 0));
      if (statements !== "0") lines[hits === "0" ? "missed" : "ran"].push([Number(from), last]);
    }
    return { files, sources: [] };
  },
};
