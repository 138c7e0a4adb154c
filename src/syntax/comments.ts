// Comments in the languages that have no grammar here, found by telling them from strings.
import path from "node:path";
import type { Span } from "./spans.ts";

// What is never closed runs to the end of the text, so that no search starts over.
const SLASHES = /\/\/.*/;
const STARS = /\/\*[\s\S]*?(?:\*\/|(?![\s\S]))/;
const HASH = /(?<!\S)#.*/;
const DASHES = /--.*/;
const MARKUP = /<!--[\s\S]*?(?:-->|(?![\s\S]))/;

const ESCAPE = /\\./;
const TRIPLE = /"""[\s\S]*?"""|'''[\s\S]*?'''/;
/** An apostrophe within a word opens nothing. */
const QUOTED = /(?<!\\)"[^"\\\n]*(?:\\.[^"\\\n]*)*"|(?<![\w\\])'[^'\\\n]*(?:\\.[^'\\\n]*)*'/;
const LONG_QUOTED = /"[^"\\]*(?:\\[\s\S][^"\\]*)*"|'[^']*'/;
const HEREDOC = /(?<![<\w])<<[-~]?['"\\]?(?<word>[A-Z_]{2,30})\b[\s\S]*?(?:^[ \t]*\k<word>;?$|(?![\s\S]))/;
/** A shell lets a space follow the sign. In arithmetic it is a shift. */
const SHELL_HEREDOC =
  /(?<!<)<<-? ?['"\\]?(?<word>[A-Za-z_]\w{0,30})\b(?!.{0,80}\)\))[\s\S]*?(?:^[ \t]*\k<word>$|(?![\s\S]))/;
/** The head of a YAML block, which is a string unless it is a script. */
const YAML_BLOCK = /^(?<lead> *(?:- )?)(?!run:|\w*script:|command:)[\w-]+: +[|>][-+\d]*$/;
const URL = /\w:\/\//;

type Syntax = { comments: RegExp[]; strings: RegExp[] };

const SYNTAXES: [string, Syntax][] = [
  [
    ".c .h .cc .cpp .cxx .hh .hpp .m .mm .cs .kt .kts .scala .swift .dart .groovy .gradle .proto .zig .sol .jsonc .json5 .scss .less jenkinsfile .js .jsx .mjs .cjs .ts .tsx .mts .cts .go .rs .java",
    { comments: [SLASHES, STARS], strings: [TRIPLE, QUOTED, /`[^`]*`/, URL] },
  ],
  [".css", { comments: [STARS], strings: [QUOTED] }],
  [".php .tf .hcl", { comments: [SLASHES, STARS, HASH], strings: [HEREDOC, QUOTED, URL] }],
  [".sh .bash .zsh .ksh .fish #!", { comments: [HASH], strings: [ESCAPE, SHELL_HEREDOC, LONG_QUOTED] }],
  [".yml .yaml", { comments: [HASH], strings: [YAML_BLOCK, QUOTED] }],
  [
    ".py .pyi .rb .rake .pl .pm .r .jl .ex .exs .ps1 .nix .toml .cfg .conf .properties .mk .cmake .bzl .bazel .graphql .dockerfile dockerfile containerfile makefile justfile gemfile rakefile cmakelists.txt",
    { comments: [HASH], strings: [TRIPLE, HEREDOC, QUOTED] },
  ],
  [".sql", { comments: [DASHES, STARS], strings: [/'[^']*'|"[^"\n]*"/] }],
  [
    ".lua",
    { comments: [/--\[\[[\s\S]*?(?:\]\]|(?![\s\S]))/, DASHES], strings: [QUOTED, /\[\[[\s\S]*?(?:\]\]|(?![\s\S]))/] },
  ],
  [".hs .elm", { comments: [/\{-[\s\S]*?(?:-\}|(?![\s\S]))/, DASHES], strings: [QUOTED] }],
  [".clj .cljs .el .lisp .scm", { comments: [/;.*/], strings: [ESCAPE, /"[^"\\]*(?:\\[\s\S][^"\\]*)*"/] }],
  [".ini", { comments: [/^[ \t]*[;#].*/], strings: [] }],
  [".erl", { comments: [/%.*/], strings: [QUOTED] }],
  [".html .htm .xml .csproj", { comments: [MARKUP], strings: [] }],
  [".vue .svelte .astro", { comments: [MARKUP, SLASHES, STARS], strings: [QUOTED, /`[^`]*`/, URL] }],
];

const either = (patterns: RegExp[]): string => patterns.map(({ source }) => source).join("|");

/** By extension or name. A script with no extension is known by its `#!`. */
export function commentsIn(file: string, text: string): Span[] {
  const name = path.basename(file).toLowerCase();
  const keys = [
    name,
    path.extname(name) || (text.startsWith("#!") ? "#!" : ""),
    name.replace(/^(dockerfile)\..*/, "$1"),
  ];
  const [[, syntax] = []] = keys.flatMap((key) => SYNTAXES.filter(([names]) => names.split(" ").includes(key)));
  if (!syntax) return [];
  const token = new RegExp(`(?<comment>${either(syntax.comments)})|${either([...syntax.strings, /(?!)/])}`, "gm");
  const spans: Span[] = [];
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const { comment, lead } = match.groups ?? {};
    if (comment !== undefined) spans.push({ start: match.index, end: token.lastIndex });
    if (lead !== undefined) token.lastIndex = indentedEnd(text, token.lastIndex, lead.length);
  }
  return spans;
}

/** The end of the line at `from`, and of those after it that are blank or indented by more than `depth`. */
export function indentedEnd(text: string, from: number, depth: number): number {
  const next = new RegExp(`\\n[ \\t]{0,${depth}}\\S`, "g");
  next.lastIndex = from;
  return next.exec(text)?.index ?? text.length;
}
