import { SaxesParser } from "saxes";
import { ReportError } from "./format.ts";
import { MAX_DEPTH, tooDeep } from "./limits.ts";
import { lineAt, plain } from "./text.ts";

type Attributes = Record<string, string | undefined>;

/** A `failure`, `error` or `skipped` element. */
export type Mark = { attributes: Attributes; text: string };

export type Suite = {
  attributes: Attributes;
  parent: Suite | undefined;
  /** A `testsuites` element, whose name is the runner's. */
  wrapper: boolean;
  /** Something in it failed, if only before a retry. */
  troubled: boolean;
};

export type Entry = { attributes: Attributes; suite: Suite; faults: Mark[]; skip?: Mark; output?: Mark[] };

export type Document = { entries: Entry[]; suites: Suite[]; comments: string[] };

// biome-ignore lint/suspicious/noControlCharactersInRegex: XML forbids these, and runners write them all the same
const FORBIDDEN = /[\x00-\x08\x0b\x0c\x0e-\x1f\uFFFE\uFFFF]|&#(?:27|x1[bB]);(?:\[[\d;]{0,64}m)?/g;
const RETRIES = /^(?:flaky|rerun)(?:Failure|Error)$/;
const CLOSING = /<\/testsuites?>/g;

/** The XML without the lines that a package manager prints around it, and how many lines came before it. */
function withoutBanners(text: string): { xml: string; skipped: number } {
  const start = text.search(/^[ \t]*<(?:\?xml|!--|!DOCTYPE|testsuite)/m);
  if (start === -1) throw new ReportError(text.trim() ? "no <testsuites> or <testsuite> element" : "it is empty", 1);
  let end = text.length;
  for (const match of text.matchAll(CLOSING)) end = match.index + match[0].length;
  if (/<(?:\?xml|testsuite|testcase)/.test(text.slice(end))) end = text.length;
  return { xml: text.slice(start, end).trimStart(), skipped: lineAt(text, start) - 1 };
}

function trouble(suite: Suite | undefined): void {
  for (let at = suite; at && !at.troubled; at = at.parent) at.troubled = true;
}

/** Reads the elements of a JUnit report, and gives them no meaning yet. */
export function readDocument(text: string): Document {
  const { xml, skipped } = withoutBanners(plain(text).replace(FORBIDDEN, ""));
  const document: Document = { entries: [], suites: [], comments: [] };
  const parser = new SaxesParser();
  const open: { suite: Suite; entry?: Entry; mark?: Mark }[] = [];

  parser.on("error", (error) => {
    throw new ReportError(`malformed XML: ${error.message.replace(/^\d+:\d+: /, "")}`, parser.line + skipped);
  });
  parser.on("opentag", ({ name, attributes }) => {
    if (open.length === MAX_DEPTH) throw tooDeep(parser.line + skipped);
    const outer = open.at(-1);
    if (name === "testsuite" || name === "testsuites") {
      const suite = { attributes, parent: outer?.suite, wrapper: name === "testsuites", troubled: false };
      document.suites.push(suite);
      open.push({ suite });
      return;
    }
    if (!outer) throw new ReportError(`the root is <${name}>, not <testsuites> or <testsuite>`, parser.line + skipped);
    const { suite } = outer;
    let { entry, mark } = outer;
    if (name === "testcase") {
      entry = { attributes, suite, faults: [] };
      document.entries.push(entry);
      if (/^(?:fail|error)/.test(attributes.status ?? "")) trouble(suite);
    } else if (name === "failure" || name === "error") {
      if (!entry) {
        // A suite's own failure reads as a failed case with no name.
        entry = { attributes: {}, suite, faults: [] };
        document.entries.push(entry);
      }
      mark = { attributes, text: "" };
      entry.faults.push(mark);
      trouble(suite);
    } else if (RETRIES.test(name)) {
      trouble(suite);
    } else if (entry && name === "skipped") {
      entry.skip = { attributes, text: "" };
    } else if (entry?.faults.length && name.startsWith("system-")) {
      mark = { attributes, text: "" };
      entry.output ??= [];
      entry.output.push(mark);
    }
    open.push({ suite, entry, mark });
  });
  const collect = (piece: string): void => {
    const mark = open.at(-1)?.mark;
    if (mark) mark.text += piece;
  };
  parser.on("text", collect);
  parser.on("cdata", collect);
  parser.on("comment", (comment) => document.comments.push(comment.trim()));
  parser.on("closetag", () => open.pop());
  parser.write(xml).close();
  return document;
}
