// Whole files in a reply. Weak models keep to no format, so a fenced block's path is looked for wherever they put it.
import path from "node:path";

/** `name` is absent where the reply does not say which file it is. */
export type Block = { name?: string; text: string };

const FENCE = /^([ \t]*)(`{3,}|~{3,}(?!~))([^`]*)$/;
const SHELL = /^(?:sh|bash|zsh|shell)$/i;
const NO_FILE = /^(?:diff|patch|console|output)$/i;
const COMMENT = /^\s*(?:\/\/|#(?!!)|--|\/\*|<!--)\s*(.*?)\s*(?:\*\/|-->)?$/;
/** In characters. The patterns that look for a name would backtrack on a line without end. */
const [LONGEST_LEAD, LONGEST_NAME] = [1_000, 300];

/** What a line says, if it is a comment short enough to be a name. */
const commentIn = (line: string): string | undefined =>
  line.length > LONGEST_NAME ? undefined : COMMENT.exec(line)?.[1];

/** `isKnown` tells the files that exist. A block that is left open, as in a reply that was cut short, is not listed. */
export function blocksIn(reply: string, isKnown: (name: string) => boolean): { blocks: Block[]; isOpen: boolean } {
  const blocks: Block[] = [];
  let lead = "";
  let open: { indent: string; fence: string; info: string; lines: string[]; depth: number } | undefined;
  for (const line of reply.replace(/^\s*<think>[\s\S]*?<\/think>/, "").split(/\r?\n/)) {
    const [, indent = "", fence, rest = ""] = FENCE.exec(line) ?? [];
    const info = rest.trim();
    if (!open) {
      if (fence) open = { indent, fence, info, lines: [], depth: 0 };
      else if (line.trim()) lead = line.slice(-LONGEST_LEAD);
      continue;
    }
    const isPeer = fence?.startsWith(open.fence) && indent.length < open.indent.length + 4;
    if (isPeer && info === "" && open.depth === 0) {
      blocks.push(...blockOf(lead, open.info, open.lines, isKnown));
      [open, lead] = [undefined, ""];
      continue;
    }
    // A Markdown file has fences of its own.
    if (isPeer) open.depth += info === "" ? -1 : 1;
    open.lines.push(line.startsWith(open.indent) ? line.slice(open.indent.length) : line);
  }
  return { blocks, isOpen: open !== undefined };
}

function blockOf(lead: string, info: string, lines: string[], isKnown: (name: string) => boolean): Block[] {
  const isPath = (word: string): boolean => isKnown(word) || /^[^\s'"=;()<>]*\.[a-z]\w{0,9}$/i.test(word);
  const alone = (line: string): string | undefined => {
    const word = line.replace(
      /^[\s#>*`"-]*(?:\d+\.\s+)?[*`]*(?:(?:file ?name|file|path)\s*:[\s*`"]*)?|[\s*`":]+$/gi,
      "",
    );
    return isPath(word) ? word : undefined;
  };
  const inProse = (): string | undefined => {
    const words = lead.split(/[\s`*"'(),:]+/).map((word) => word.replace(/\.$/, ""));
    const named = new Set(
      words.filter(
        (word) => isKnown(word) || (isPath(word) && /\/|^\w+\.\w{1,3}$/.test(word) && lead.includes(`\`${word}\``)),
      ),
    );
    return named.size === 1 ? [...named][0] : undefined;
  };
  const [first = ""] = lines;
  const inside = alone(commentIn(first) ?? "");
  const isBareFirst = isKnown(first.trim());
  const stated = info.split(/[\s:="']+/).find(isPath) ?? alone(lead) ?? (isBareFirst ? first.trim() : inside);
  const language = info.split(/[\s:]/)[0] ?? "";
  // A command to run, or a diff, is often put under a sentence that names a file.
  if (NO_FILE.test(language) || (SHELL.test(language) && stated === undefined)) return [];
  const name = stated ?? inProse();
  const body = isBareFirst && name === first.trim() ? lines.slice(1) : lines;
  return [{ name: name && path.normalize(name), text: body.map((line) => `${line}\n`).join("") }];
}

/** A first line that only names the file is the reply's label, unless the file had it `before`. */
export function withoutLabel({ name, text }: Block, before: string | undefined): string {
  const [first = ""] = text.split("\n", 1);
  const said = commentIn(first)?.replace(/^(?:file ?name|file|path)\s*:\s*/i, "");
  const isLabel = said !== undefined && path.normalize(said) === name && !before?.startsWith(first);
  return isLabel ? text.slice(first.length + 1) : text;
}

/** In the form that the model is asked to answer in. */
export function blockFor(name: string, text: string): string {
  const fence = "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2) + 1);
  return `${name}\n${fence}\n${text.replace(/\n$/, "")}\n${fence}`;
}
