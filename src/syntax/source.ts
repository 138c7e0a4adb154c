// A file's text, with what its syntax tree says about it. It is parsed once, and only when a question needs that.
import { commentsIn } from "./comments.ts";
import { KINDS, type Kinds } from "./kinds.ts";
import { faultsIn, type Language, languageOf, type Node, parse } from "./parse.ts";
import { bracketsIn, countBefore, Nest, type Span } from "./spans.ts";

/** In characters. A longer text is not parsed: all of it counts as code, and as comment too. */
export const MOST_PARSED = 2 ** 19;

export type Hit = Span & { match: RegExpExecArray };

/** Stands for each character of a string's content, line breaks included. */
const FILLER = "~";

function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

export const hitsIn = (text: string, pattern: RegExp): Hit[] =>
  Array.from(text.matchAll(pattern), (match) => ({ start: match.index, end: match.index + match[0].length, match }));

export class Source {
  readonly path: string;
  readonly language: Language | undefined;
  /** With no BOM, carriage return or NUL. */
  readonly text: string;
  /** Whether anything has asked for the syntax tree. */
  isNeeded = false;

  constructor(path: string, text: string) {
    this.path = path;
    this.language = languageOf(path);
    this.text = text
      .replace(/^\uFEFF/, "")
      .replace(/\r\n?/g, "\n")
      .replaceAll("\0", " ");
  }

  get isTooLarge(): boolean {
    return this.text.length > MOST_PARSED;
  }

  /** The text with its comments blanked. Every place stays where it is. */
  get bare(): string {
    return this.masks().bare;
  }

  /** The same, with the content of its strings blanked too. */
  get code(): string {
    return this.masks().code;
  }

  readonly faults = once((): number[] => {
    const root = this.root();
    return root ? faultsIn(root) : [];
  });

  /** In order. Where there is no syntax tree, they are found by their marks. */
  readonly comments = once((): Span[] =>
    this.root() ? this.nodes("comment").map(spanOf) : commentsIn(this.path, this.text),
  );

  readonly functions = once(() => new Nest(this.nodes("function").map(spanOf)));
  readonly branches = once(() => new Nest(this.nodes("branch").map(spanOf)));

  /** The matches that start in code. They may run on into a string. */
  inCode(pattern: RegExp): Hit[] {
    if (this.text.search(pattern) < 0) return [];
    return hitsIn(this.bare, pattern).filter(({ start }) => this.code[start] === this.bare[start]);
  }

  inComments(pattern: RegExp): Hit[] {
    return hitsIn(this.text, pattern).filter(({ start }) => !this.root() || this.bare[start] !== this.text[start]);
  }

  /** The place after the bracket that closes the one at `open`. An unclosed one ends with its line. */
  close(open: number): number {
    return this.brackets().get(open) ?? this.lineAround(open).end;
  }

  /** Counted from 1. */
  lineOf(at: number): number {
    return countBefore(this.lines(), at + 1);
  }

  lineAround(at: number): Span {
    return this.lines()[this.lineOf(at) - 1] ?? { start: at, end: at };
  }

  private readonly lines = once((): Span[] => {
    let start = 0;
    return this.text.split("\n").map(({ length }) => {
      start += length + 1;
      return { start: start - length - 1, end: start - 1 };
    });
  });

  private readonly brackets = once(() => bracketsIn(this.code));

  private readonly root = once((): Node | undefined => {
    this.isNeeded = this.language !== undefined;
    return this.isTooLarge ? undefined : parse(this.path, this.text);
  });

  private readonly masks = once(() => {
    const { comment = [], quoted = [] } = this.language ? KINDS[this.language] : {};
    let [bare, code, done] = ["", "", 0];
    for (const node of this.nodes("comment", "quoted", "prose")) {
      const [kind, span] = [String(node.kind()), spanOf(node)];
      const quote = quoted.includes(kind) ? 1 : 0;
      const [start, end] = [span.start + quote, span.end - quote];
      if (start < done || end <= start) continue;
      const [gap, inside] = [this.text.slice(done, start), this.text.slice(start, end)];
      const blank = comment.includes(kind) ? inside.replace(/[^\n]/g, " ") : undefined;
      bare += gap + (blank ?? inside);
      code += gap + (blank ?? FILLER.repeat(inside.length));
      done = end;
    }
    return { bare: bare + this.text.slice(done), code: code + this.text.slice(done) };
  });

  private nodes(...groups: (keyof Kinds)[]): Node[] {
    const { language } = this;
    if (!language) return [];
    const kinds = groups.flatMap((group) => KINDS[language][group]);
    // Plain TypeScript's grammar has no such kind.
    if (groups.includes("prose") && /\.(?:[cm]?js|[jt]sx)$/i.test(this.path)) kinds.push("jsx_text");
    return this.root()?.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } }) ?? [];
  }
}

export function spanOf(node: Node): Span {
  const { start, end } = node.range();
  return { start: start.index, end: end.index };
}
