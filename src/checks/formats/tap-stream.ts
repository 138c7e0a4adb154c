import { ReportError } from "./format.ts";
import { MAX_DEPTH, tooDeep } from "./limits.ts";
import { dedent, indentOf, plain } from "./text.ts";

export type Point = {
  name: string;
  ok: boolean;
  /** It has a SKIP or TODO directive. */
  excused: boolean;
  /** Its subtests follow it, between braces. */
  buffered: boolean;
  /** Its subtests, if it opened any. */
  children?: Point[];
  /** The lines of its YAML block. */
  block: string[];
  /** The comments between the previous point of its level and itself. */
  before: string[];
  after: string[];
};

type Level = { indent: number; points: Point[]; plan?: number; comments: string[] };

export type Stream = { points: Point[]; problem?: string };

const POINT = /^(not )?ok(?: +(\d+))?(?: +-)?(?: |$)/;
const PLAN = /^(\d+)\.\.(\d+) *(?:#|$)/;
const DIRECTIVE = /(?:^|\s)#\s*(skip|todo\b|time=)/i;

/** A block's top-level fields as text. node:test quotes values as JavaScript does, which no YAML parser accepts. */
export function fieldsOf(block: string[]): Map<string, string> {
  const fields = new Map<string, { head: string; body: string[] }>();
  let body: string[] = [];
  // Not the least indent: Vitest starts the later lines of a value at the margin.
  const margin = indentOf(block.find((line) => line.trim()) ?? "");
  for (const line of block) {
    const [matched, key] = (indentOf(line) === margin && /^ *(\w+):(?: |$)/.exec(line)) || [];
    if (matched && key) {
      body = [];
      fields.set(key, { head: line.slice(matched.length), body });
    } else body.push(line);
  }
  return new Map(
    Array.from(fields, ([key, { head, body }]) => {
      const inline = /^(?:[|>][+-]?)?$/.test(head) ? [] : [head];
      return [key, inline.concat(dedent(body)).join("\n").trimEnd()];
    }),
  );
}

class Reader {
  readonly levels: Level[] = [{ indent: 0, points: [], comments: [] }];
  readonly points: Point[] = [];
  problem: string | undefined;
  /** The latest point, while a block or comments may still belong to it. */
  latest: Point | undefined;

  get level(): Level {
    return this.levels.at(-1) as Level;
  }

  holdToPlan({ plan, points }: Level): void {
    if (plan === undefined) this.problem ??= "there is no plan (1..N), so the run may have ended early";
    else if (plan !== points.length) this.problem ??= `${plan} tests were planned and ${points.length} reported`;
  }

  /** Moves to the level of a line, and returns the subtests that this closes. */
  moveTo(indent: number, line: number): Point[] | undefined {
    let closed: Point[] | undefined;
    while (this.level.indent > indent) {
      const { points } = this.level;
      if (closed) this.problem ??= "a subtest has no closing result";
      this.holdToPlan(this.level);
      this.levels.pop();
      closed = points;
    }
    if (this.level.indent < indent) {
      if (this.levels.length === MAX_DEPTH || indent >= 4 * MAX_DEPTH) throw tooDeep(line);
      this.levels.push({ indent, points: [], comments: [] });
    }
    return closed;
  }

  point(text: string, match: RegExpExecArray, indent: number, line: number): void {
    const children = this.moveTo(indent, line);
    const { points, comments } = this.level;
    const rest = text.slice(match[0].length);
    const directive = DIRECTIVE.exec(rest);
    const name = rest.slice(0, directive?.index).trim();
    this.latest = {
      // A point with no name has only its position.
      name: name.replace(/\\([\\#])/g, "$1") || `test ${points.length + 1}`,
      ok: !match[1],
      // A failure that claims to be skipped is still a failure.
      excused: /^todo/i.test(directive?.[1] ?? "") || (!match[1] && /^skip/i.test(directive?.[1] ?? "")),
      buffered: text.endsWith("{"),
      children,
      block: [],
      before: comments,
      after: [],
    };
    points.push(this.latest);
    this.level.comments = [];
  }

  closeBrace(indent: number, line: number): void {
    const parent = this.levels.find((level) => level.indent === indent)?.points.at(-1);
    if (!parent?.buffered || this.level.indent <= indent) return;
    const children = this.moveTo(indent, line);
    parent.name = parent.name.replace(/ \{$/, "");
    parent.children = children;
  }

  plan(count: number, indent: number, line: number): void {
    if (this.moveTo(indent, line)) this.problem ??= "a subtest has no closing result";
    if (this.level.plan !== undefined) this.problem ??= `line ${line} is a second plan for one list of tests`;
    this.level.plan = count;
  }

  comment(text: string, indent: number): void {
    if (/^# Subtest\b/.test(text)) this.latest = undefined;
    else {
      const words = text.replace(/^# ?/, "");
      this.latest?.after.push(words);
      if (indent === this.level.indent) this.level.comments.push(words);
    }
  }

  /** A workspace prints one document a package. */
  endDocument(line: number): void {
    if (this.moveTo(0, line)) this.problem ??= "a subtest has no closing result";
    this.holdToPlan(this.level);
    for (const point of this.level.points) this.points.push(point);
    this.levels[0] = { indent: 0, points: [], comments: [] };
  }
}

/** Reads TAP into a tree of points. Lines that are not TAP are passed over, as the protocol asks. */
export function readStream(raw: string): Stream {
  const lines = plain(raw).split("\n");
  const reader = new Reader();
  let started = false;
  let block: { indent: number; line: number } | undefined;
  for (const [index, whole] of lines.entries()) {
    const [text, indent, line] = [whole.trim(), indentOf(whole), index + 1];
    if (block) {
      if (text === "..." && indent === block.indent) block = undefined;
      else reader.latest?.block.push(whole);
      continue;
    }
    const [point, plan] = [POINT.exec(text), PLAN.exec(text)];
    if (point) reader.point(text, point, indent, line);
    else if (plan) {
      reader.plan(Number(plan[2]) - Number(plan[1]) + 1, indent, line);
      reader.latest = undefined;
    } else if (text === "---" && indent > 0 && POINT.test(lines[index - 1]?.trim() ?? "")) block = { indent, line };
    else if (text === "}") reader.closeBrace(indent, line);
    else if (text.startsWith("#")) reader.comment(text, indent);
    else if (/^Bail out!/i.test(text)) {
      reader.problem = `the run bailed out: ${text.slice("Bail out!".length).trim() || "no reason given"}`;
      started = true;
      break;
    } else if (/^TAP version \d+$/.test(whole)) {
      if (started) reader.endDocument(line);
      started = true;
    }
    started ||= !!(point || plan);
  }
  if (block) throw new ReportError("a YAML block is cut off", block.line);
  if (!started) throw new ReportError(raw.trim() ? "no TAP version, plan or test" : "it is empty", 1);
  reader.endDocument(lines.length);
  return { points: reader.points, problem: reader.problem };
}
