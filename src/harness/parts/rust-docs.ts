// The doctests among an item's doc comments. The prose around them is free.

import type { Node } from "../../syntax/parse.ts";
import { spanOf } from "../../syntax/source.ts";
import type { Region, Span } from "./regions.ts";
import { squeezed } from "./rust-items.ts";

/** What rustdoc allows after a fence that holds Rust. */
const RUST = /^(rust|ignore(-.*)?|no_run|should_panic|compile_fail|test_harness|standalone_crate|edition\d+|E\d+)?$/;

type Line = Span & { text: string };

export function docLines(nodes: Node[]): Line[] {
  return nodes
    .filter((node) => node.kind() === "line_comment")
    .map((node) => {
      const [{ start }, whole] = [spanOf(node), node.text().trimEnd()];
      return { start, end: start + whole.length, text: whole.slice(3).replace(/^ /, "") };
    });
}

export function doctests(nodes: Node[], home: string): Region[] {
  // These cannot be taken apart line by line, so their prose is pinned with them.
  const whole = nodes
    .filter((node) => node.kind() !== "line_comment" && /^(\/\*|#!?\[(cfg_attr\(.*)?doc=)/.test(squeezed(node) || "/*"))
    .filter((node) => /```|~~~|include_str/.test(node.text()))
    .map((node) => ({ ...spanOf(node), home, name: "whole", value: node.text().replaceAll("\r\n", "\n") }));
  const blocks = codeBlocks(docLines(nodes)).map((lines) => ({
    start: lines[0]?.start ?? 0,
    end: lines.at(-1)?.end ?? 0,
    home,
    name: "lines",
    value: lines.map(({ text }) => text).join("\n"),
  }));
  return [...whole, ...blocks].map((region) => ({ ...region, isTight: true }));
}

function codeBlocks(lines: Line[]): Line[][] {
  const blocks: Line[][] = [];
  const textAt = (at: number): string => lines[at]?.text ?? "";
  let isInList = false;
  for (let at = 0; at < lines.length; at++) {
    const start = at;
    const [, fence, info = ""] = /^[\s>]*(`{3,}(?!.*`)|~{3,})(.*)/.exec(textAt(at)) ?? [];
    if (fence) {
      const closing = new RegExp(`^[\\s>]*${fence}+$`);
      do at++;
      while (at < lines.length && !closing.test(textAt(at)));
      const words = info.split(/[\s,{}.]+/);
      // A fence that stays open would swallow a doctest that returns.
      const isRust = words.includes("rust") || words.every((word) => RUST.test(word));
      if (isRust || at === lines.length) blocks.push(lines.slice(start, at + 1));
    } else if (!isInList && textAt(at) === "" && textAt(at + 1).startsWith("    ")) {
      while (textAt(at + 1).startsWith("    ") || (textAt(at + 1) === "" && textAt(at + 2).startsWith("    "))) at++;
      blocks.push(lines.slice(start, at + 1));
    } else if (/^ {0,3}([-*+]|\d+[.)]) /.test(textAt(at))) isInList = true;
    else if (/^\S/.test(textAt(at))) isInList &&= textAt(at - 1) !== "";
  }
  return blocks;
}
