import { SaxesParser } from "saxes";
import { ReportError } from "../formats/format.ts";
import { MAX_DEPTH, tooDeep } from "../formats/limits.ts";
import { type CoverageFormat, type Lines, linesFor, type Profile } from "./format.ts";

export const cobertura: CoverageFormat = {
  name: "cobertura",
  title: "Cobertura",
  start: /^\s*</,
  parse(text) {
    const profile: Profile = { files: new Map(), sources: [] };
    const parser = new SaxesParser();
    const open: string[] = [];
    let lines: Lines | undefined;
    const refuse = (why: string): never => {
      throw new ReportError(why, parser.line);
    };
    parser.on("error", ({ message }) => refuse(`malformed XML: ${message.replace(/^\d+:\d+: /, "")}`));
    parser.on("opentag", ({ name, attributes: { filename, number = "", hits = "", clover } }) => {
      if (open.length === MAX_DEPTH) throw tooDeep(parser.line);
      if (open.length === 0 && name !== "coverage") refuse(`the root is <${name}>, not <coverage>`);
      if (open.length === 0 && clover) refuse("it is Clover's XML");
      if (name === "class") lines = linesFor(profile.files, filename ?? refuse("a <class> has no filename"));
      // A method's lines repeat those of its class.
      if (name === "line" && open.at(-2) === "class") {
        if (!/^\d+$/.test(number) || !/^-?\d/.test(hits)) refuse("a <line> lacks its number or its hits");
        lines?.[Number(hits) === 0 ? "missed" : "ran"].push([Number(number), Number(number)]);
      }
      open.push(name);
    });
    const collect = (piece: string): void => {
      if (open.at(-1) === "source" && piece.trim()) profile.sources.push(piece.trim());
    };
    parser.on("text", collect);
    parser.on("cdata", collect);
    parser.on("closetag", () => open.pop());
    parser.write(text.trimStart()).close();
    return profile;
  },
};
