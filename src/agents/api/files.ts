// The files that the model may touch. This runs in andon's own process, outside the sandbox, so the wall is here.
// No program of the agent's is alive between two tool calls, so a path stays what it was found to be.
import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { isInside, realPath } from "../../workspace/locate.ts";
import type { Turn } from "../agent.ts";
import { fromView, viewOf } from "./view.ts";

/** A call that cannot be done. Its message is for the model. */
export class Refusal extends Error {}

const LARGEST = 2 * 2 ** 20;
const MOST_ENTRIES = 500;
const OWN_FILES = ["ANDON_ASK", "ANDON_PLAN"];

/** What to tell the model of an error. Any but a refusal or the file system's is andon's own, and is thrown on. */
export function excuse(error: unknown): string {
  if (error instanceof Refusal || (error instanceof Error && "syscall" in error)) return error.message;
  throw error;
}

export class Files {
  private readonly turn: Turn;
  private readonly root: string;
  private readonly scratch: string;

  constructor(turn: Turn) {
    this.turn = turn;
    this.root = realPath(turn.root ?? turn.cwd);
    this.scratch = realPath(turn.scratch);
  }

  /** `$ANDON_ASK` or `$ANDON_PLAN`, where `name` is one of them. */
  own(name: string): string | undefined {
    const { env, cwd } = this.turn;
    const isNamed = (variable: string): boolean =>
      name.replace(/[${}]/g, "") === variable || path.resolve(cwd, name) === env[variable];
    return env[OWN_FILES.find(isNamed) ?? ""];
  }

  /** As the model is to see it. Undefined where there is no such file. */
  read(name: string): string | undefined {
    const text = textAt(this.locate(name), name);
    return text === undefined ? undefined : viewOf(text, this.turn.mask);
  }

  list(name: string): string {
    const names = fs
      .readdirSync(this.locate(name), { withFileTypes: true })
      .filter((entry) => entry.name !== ".git")
      .map((entry) => entry.name + (entry.isDirectory() ? "/" : ""))
      .sort();
    const more = names.length > MOST_ENTRIES ? [`[${names.length - MOST_ENTRIES} more]`] : [];
    return [...names.slice(0, MOST_ENTRIES), ...more].join("\n") || "The folder is empty.";
  }

  /** Resolves to the gates' warning, if they have one. */
  async write(name: string, view: string): Promise<string | undefined> {
    const { turn } = this;
    const file = this.locate(name);
    const text = fromView(view, textAt(file, name) ?? "", turn.mask);
    if (text === undefined) {
      throw new Refusal(`${name} was not written: a line with a [secret] mark must stay exactly as it was shown.`);
    }
    const { cwd } = turn;
    const verdict = await turn.guard({ cwd, home: cwd, edits: [{ path: file, kind: "write", text }] });
    if (verdict?.isRefused) throw new Refusal(verdict.text);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    // A new file takes the old one's place, which may be a hard link into a package manager's store.
    const draft = path.join(path.dirname(file), `.andon-${randomUUID()}`);
    const mode = fs.statSync(file, { throwIfNoEntry: false })?.mode;
    try {
      fs.writeFileSync(draft, text, { flag: "wx", mode });
      fs.renameSync(draft, file);
    } finally {
      fs.rmSync(draft, { force: true });
    }
    return verdict?.text;
  }

  /** Resolves to the gates' warning, if they have one. */
  async delete(name: string): Promise<string | undefined> {
    const { cwd, guard } = this.turn;
    const file = this.locate(name);
    // `file` is then what it points at, which was not meant.
    if (fs.lstatSync(path.resolve(cwd, name), { throwIfNoEntry: false })?.isSymbolicLink()) {
      throw new Refusal(`${name} was not deleted: it is a link.`);
    }
    const verdict = await guard({ cwd, home: cwd, edits: [{ path: file, kind: "delete" }] });
    if (verdict?.isRefused) throw new Refusal(verdict.text);
    fs.unlinkSync(file);
    return verdict?.text;
  }

  /** The real place of `name`, with no link left in it. */
  private locate(name: string): string {
    if (name.includes("\0") || name.length > 4096) throw new Refusal("That is no path.");
    const own = this.own(name);
    const file = realPath(own ?? path.resolve(this.turn.cwd, name));
    const isAllowed = own ? file === path.join(this.scratch, path.basename(own)) : isInside(this.root, file);
    if (!isAllowed) throw new Refusal(`${name} is outside the checkout, or leads out of it.`);
    let place = own ? this.scratch : this.root;
    for (const part of path.relative(place, file).split(path.sep)) {
      if (part.toLowerCase() === ".git") throw new Refusal(`${name} is git's own.`);
      place = path.join(place, part);
      if (fs.lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) {
        throw new Refusal(`${name} leads through a link to nowhere.`);
      }
    }
    return file;
  }
}

function textAt(file: string, name: string): string | undefined {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new Refusal(`${name} is ${stats.isDirectory() ? "a folder" : "not a plain file"}.`);
  if (stats.size > LARGEST) throw new Refusal(`${name} is too large: it has ${stats.size} bytes.`);
  const bytes = fs.readFileSync(file);
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Refusal(`${name} is not UTF-8 text.`);
  return bytes.toString();
}
