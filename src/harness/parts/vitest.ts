// Vitest's in-source tests.
import { faultIn, parse } from "../../syntax/parse.ts";
import { regions } from "./regions.ts";

const SIGN = "import.meta.vitest";

export const vitestBlocks = regions((text) => {
  // The file's name is not known here, and neither grammar reads all that the other does.
  const tsx = text.includes(SIGN) ? parse("any.tsx", text) : undefined;
  const root = tsx && faultIn(tsx) !== undefined ? parse("any.ts", text) : tsx;
  const blocks = (root?.children() ?? []).filter(
    (node) => node.kind() === "if_statement" && node.field("condition")?.text().includes(SIGN),
  );
  return {
    text,
    homes: new Map([["", { at: text.length }]]),
    regions: blocks.map((node) => {
      const { start, end } = node.range();
      return { start: start.index, end: end.index, home: "", name: "", value: node.text().replaceAll("\r\n", "\n") };
    }),
  };
});
