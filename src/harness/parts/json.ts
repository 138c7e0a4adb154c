import type { Parts } from "../harness.ts";
import { type IsPinned, isSame, merged, pinnedBy, tableIn } from "./values.ts";

export function json(sections: string[], isAlsoPinned: IsPinned): Parts["splice"] {
  const isSection = pinnedBy(sections);
  const isPinned: IsPinned = (keys, value) => isSection(keys) || isAlsoPinned(keys, value);
  return (code, harness) => {
    const [mine, theirs] = [code, harness ?? "{}"].map((text) => tableIn(text, JSON.parse));
    if (!mine || !theirs) return undefined;
    const wanted = merged(isPinned, mine, theirs);
    if (isSame(wanted, mine)) return code;
    // Below the top the order of keys may count, as it does in `exports`.
    const isHarness = Object.entries(wanted ?? {}).every(
      ([key, value]) => JSON.stringify(value) === JSON.stringify(theirs[key]),
    );
    if (harness !== undefined && isHarness && isSame(wanted, theirs)) return harness;
    const text = JSON.stringify(wanted, null, /^[ \t]+(?=")/m.exec(code)?.[0]);
    return text.replaceAll("\n", code.includes("\r\n") ? "\r\n" : "\n") + code.slice(code.trimEnd().length);
  };
}
