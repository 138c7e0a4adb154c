import { ReportError } from "../formats/format.ts";
import { type CoverageFormat, type Lines, linesFor, type Profile } from "./format.ts";

export const lcov: CoverageFormat = {
  name: "lcov",
  title: "LCOV",
  start: /^(?:TN|SF):/m,
  parse(text) {
    const files: Profile["files"] = new Map();
    const rows = text.trimEnd().split(/\r?\n/);
    let open: Lines | undefined;
    for (const [at, row] of rows.entries()) {
      if (row.startsWith("SF:")) open = linesFor(files, row.slice(3));
      else if (row.trim() === "end_of_record") open = undefined;
      else if (row.startsWith("DA:")) {
        const [, line, hits] = /^DA:(\d+),(-?\d[\d.e+]*)(?:,|\s*$)/.exec(row) ?? [];
        if (!open) throw new ReportError("a DA line belongs to no file", at + 1);
        if (!line) throw new ReportError("a DA line lacks its line number or its count", at + 1);
        open[Number(hits) === 0 ? "missed" : "ran"].push([Number(line), Number(line)]);
      }
    }
    if (open) throw new ReportError("it ends before end_of_record", rows.length);
    return { files, sources: [] };
  },
};
