// For a model that cannot call tools: it is shown the likely files, and answers with whole ones.
import path from "node:path";
import { clip, oneLine } from "../../core/values/text.ts";
import type { Turn, TurnEnd } from "../agent.ts";
import { type Block, blockFor, blocksIn, withoutLabel } from "./blocks.ts";
import type { Message } from "./endpoint.ts";
import { excuse, type Files, Refusal } from "./files.ts";
import { isTest, likelyFiles } from "./likely.ts";
import { endFor, type Model } from "./model.ts";

/** `room` is in characters. `tried` counts the files that are looked at to fill it. */
const MOST = { replies: 3, room: 24_000, shown: 12, tried: 200, blocks: 50, offered: 5 };

const FORMAT =
  "You cannot run commands. For each file that you change or create, write its path on a line, and under it the whole new text of the file between two lines of ```. Leave no part of a file out. Do not repeat files that stay the same.";
const EXAMPLE_ANSWER = blockFor("example.txt", "Hello,\nworld");
/** Told the form in words alone, a small model copies out the request. Shown it once, it keeps to it. */
const EXAMPLE: Message[] = [
  {
    role: "user",
    content: `${FORMAT}\n\nFirst an example of the form, which is no part of the task: mend the spelling.\n\n${blockFor("example.txt", "Helo,\nworld")}`,
  },
  { role: "assistant", content: EXAMPLE_ANSWER },
];
const CLOSE = "Write only the files that you change, each whole and under its path.";
/** As a file's whole text. An empty block would not do: an empty file is often meant, as `__init__.py` is. */
const DELETE = "DELETE";
/** Where such a file was cut, a fence of its own may pass for its end. */
const HAS_FENCES = /\.(?:mdx?|markdown)$/i;
const ELISION =
  /^[ \t]*(?:\/\/|#|\/\*|<!--)\s*(?:(?:\.\.\.|…)\s*)?\(?(?:(?:the )?rest of (?:the )?(?:code|file)|existing code|\.\.\.\s*$).*/gim;

type Shown = Map<string, string>;

export async function workWithFiles(model: Model, files: Files, turn: Turn): Promise<TurnEnd> {
  const names = await namesIn(turn);
  const known = new Set(names);
  const isKnown = (name: string): boolean => known.has(path.normalize(name)) || files.own(name) !== undefined;
  const read = (name: string): string | undefined => {
    try {
      return files.read(name);
    } catch (error) {
      excuse(error);
      return undefined;
    }
  };
  const likely = likelyFiles(turn.prompt, turn.scope, names, read);
  let shown = fill(likely, MOST.room, read);
  let later: Message[] = [];

  for (let replies = 1; ; replies++) {
    turn.log(`Shown to the model: ${[...shown.keys()].join(", ") || "no file"}`);
    const content = requestFor(shown, turn);
    const reply = await model.ask({ messages: [...EXAMPLE, { role: "user", content }, ...later] });
    if ("kind" in reply) {
      if (reply.kind !== "overflow" || shown.size < 2) return endFor(reply);
      model.notice("The model's context was full, so it is shown fewer files.");
      [shown, later] = [new Map([...shown].slice(0, Math.floor(shown.size / 2))), []];
      continue;
    }

    const { blocks, isOpen } = blocksIn(reply.text, isKnown);
    const isCut = isOpen || !reply.isWhole;
    const named = blocks.flatMap((block) => {
      const name = nameOf(block, names, shown);
      if (name === undefined || blockFor(name, block.text) === EXAMPLE_ANSWER) return [];
      const text = withoutLabel(block, shown.get(name));
      const isUseless = isCut && (HAS_FENCES.test(name) || text.trimEnd() === shown.get(name)?.trimEnd());
      return isUseless ? [] : [[name, text] as const];
    });
    const faults: string[] = [];
    if (named.length === 0)
      faults.push(
        isCut ? "The reply was cut short, so no file of it was written." : "The reply held no file under a path.",
      );
    // A small model often writes the mended file, and then talks until its limit.
    else if (isCut) model.notice("The reply was cut short, so only the files before the cut are taken.");
    // Where a file comes twice, the first is mostly the old one, quoted.
    for (const [name, text] of [...new Map(named)].slice(0, MOST.blocks)) {
      if (turn.signal.aborted) break;
      try {
        await put(name, text, shown, files, turn);
      } catch (error) {
        faults.push(excuse(error));
      }
    }
    if (faults.length === 0)
      return { how: "ended", claim: oneLine(turn.mask(reply.text.split("```")[0] ?? ""), 400) || undefined };
    for (const fault of faults) model.notice(fault);
    if (replies >= MOST.replies) return { how: "ended" };
    later = [
      { role: "assistant", content: Buffer.from(clip(reply.text, 2_000)).toString() || "…" },
      { role: "user", content: turn.mask(`${faults.join("\n")}\n\n${FORMAT}`) },
    ];
  }
}

/** What changes least comes first, for the server's cache. A small model heeds most what it read last. */
function requestFor(shown: Shown, { prompt, mask, env, added = [] }: Turn): string {
  const [source, ...more] = [...shown.keys()].filter((name) => !isTest(name));
  // Left to choose, a small model copies out the tests.
  const isOnly = source !== undefined && more.length === 0 && env.ANDON_PHASE === "code";
  const close = isOnly ? `Write the whole new text of ${source}, and any other file only if it must change.` : CLOSE;
  const listing = [...shown].reverse().map(([name, text]) => blockFor(name, text));
  return `# Files\n\n${mask(listing.join("\n\n"))}\n\n${prompt}\n# Your answer\n\n${close}${mask(offerFor(added, shown))}`;
}

/** A small model does what it is told of, so it hears of deleting only once it has something to take back. */
function offerFor(added: string[], shown: Shown): string {
  const rank = (name: string): number => Number(shown.has(name)) + Number(isTest(name));
  const names = added.toSorted((a, b) => rank(b) - rank(a)).slice(0, MOST.offered);
  return names.length > 0
    ? ` You added ${names.join(", ")}. To delete such a file, write ${DELETE} as its whole text.`
    : "";
}

/** Git runs in the sandbox, since the checkout's config is not andon's. */
async function namesIn(turn: Turn): Promise<string[]> {
  const names: string[] = [];
  const argv = ["git", "-c", "core.quotePath=false", "ls-files", "--cached", "--others", "--exclude-standard"];
  const { code, output } = await turn.exec({ argv, onLine: (name) => names.push(name), isQuiet: true });
  if (code !== 0 && !turn.signal.aborted)
    turn.notice(`The checkout's files could not be listed: ${oneLine(output, 300)}`);
  return names;
}

function fill(likely: string[], room: number, read: (name: string) => string | undefined): Shown {
  const shown: Shown = new Map();
  let left = room;
  for (const name of likely.slice(0, MOST.tried)) {
    const text = shown.size < MOST.shown ? read(name) : undefined;
    if (text === undefined || text.length > left) continue;
    shown.set(name, text);
    left -= text.length;
  }
  return shown;
}

/** A bare name means the one shown file that has it, and no name the one shown source that starts as the block does. */
function nameOf({ name, text }: Block, names: string[], shown: Shown): string | undefined {
  if (name !== undefined && names.includes(name)) return name;
  const start = (whole: string): string | undefined => whole.trim().split("\n")[0]?.trim();
  const fitting = [...shown].filter(([other, before]) =>
    name === undefined ? !isTest(other) && start(before) === start(text) : path.basename(other) === name,
  );
  return fitting.length === 1 ? fitting[0]?.[0] : name;
}

async function put(name: string, text: string, shown: Shown, files: Files, turn: Turn): Promise<void> {
  const before = files.read(name);
  const isDeletion = text.trim() === DELETE;
  if (isDeletion ? before === undefined : before?.trimEnd() === text.trimEnd()) return;
  const isKnown = files.own(name) || shown.has(name) || (isDeletion && turn.added?.includes(name));
  if (before !== undefined && !isKnown) {
    const refused = `${name} was not ${isDeletion ? "deleted" : "written"}`;
    if (before.length > MOST.room) throw new Refusal(`${refused}: it is too large to be shown whole.`);
    shown.set(name, before);
    throw new Refusal(`${refused}, since its text had not been shown. It is now under Files.`);
  }
  if (isDeletion) {
    turn.doing(`delete: ${name}`);
    turn.log([`> delete: ${name}`, await files.delete(name)].filter(Boolean).join("\n"));
    shown.delete(name);
    return;
  }
  if (text.match(ELISION)?.some((line) => !before?.includes(line.trim()))) {
    throw new Refusal(`${name} was not written: a comment in it stands for code that was left out.`);
  }
  turn.doing(`write: ${name}`);
  turn.log([`> write: ${name}`, await files.write(name, text)].filter(Boolean).join("\n"));
  shown.set(name, text);
}
