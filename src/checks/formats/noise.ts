import type { Origin } from "./format.ts";
import { stripRoot } from "./paths.ts";
import { dedent, indentOf, plain } from "./text.ts";

const LIBRARY =
  /node_modules[\\/]|\bnode:|[( ]internal\/[\w/]{1,80}\.js|(?:site|dist)-packages[\\/]|\/lib\/python\d|<frozen |\/rustc\/|\/\.cargo\/registry\/|\/\.rustup\/|\/pkg\/mod\/|\/gems\//;
const FRAME = /^\s*(?:at|❯) /;
const NATIVE_FRAME = /\((?:<anonymous>|native|index \d+)\)$/;
const JVM_FRAME =
  /^\s*(?:at (?:[\w.@-]*\/+)?(?:java|javax|jdk|sun|junit|kotlin|groovy|worker\.org\.gradle|org\.(?:junit|opentest4j|testng|gradle|assertj|hamcrest|spockframework|codehaus\.groovy|apache\.maven))\.|\.\.\. \d+ more$)/;
const RUST_FRAME = /^\s*\d+: +(?:0x[\da-f]+ - )?(?:<|__|_start|rust_begin_unwind|(?:core|std|alloc|test|rust_out)::)/;
const PYTHON_FRAME = /^(?:\s*File "[^"]*", line \d+|[^:]*:\d+: in )/;
const NODE_SOURCE = /^node:\S+:\d+$/;
const GO_FRAME = /^\t(\S[^:]*\.(?:go|s):\d+)(?: \+0x[\da-f]+)?$/;
const CHATTER =
  /^\s*(?:stack backtrace:$|note: (?:run with `RUST_BACKTRACE|Some details are omitted)|goroutine \d+ \[|Node\.js v\d|⎯+$)/;

export const isLibrary = (text: string): boolean => LIBRARY.test(text);

/** pytest's long tracebacks print a frame's whole function, and name its file last. */
function withoutLibraryBodies(text: string): string {
  const sections = text.split(/^_ _ _ _ [_ ]*$/m);
  if (sections.length === 1) return text;
  return sections
    .map((section) => {
      const lines = section.trimEnd().split("\n");
      const last = lines.at(-1) ?? "";
      if (!/^[^:]*\.py:\d+:(?: \w+)?$/.test(last) || !isLibrary(last)) return section;
      return `${lines.filter((line) => line.startsWith("E ")).join("\n")}\n`;
    })
    .join("");
}

function isRunnerLine(line: string): boolean {
  if (FRAME.test(line) && (isLibrary(line) || NATIVE_FRAME.test(line))) return true;
  return JVM_FRAME.test(line) || RUST_FRAME.test(line) || CHATTER.test(line);
}

/** Takes out what differs between two runs of one failure: object addresses and thread numbers. */
const steady = (line: string): string =>
  line.replace(/ at 0x[\da-f]{6,16}>/g, ">").replace(/^(thread '[^']*') \(\d+\)/, "$1");

function withoutFrames(lines: string[]): string[] {
  const kept: string[] = [];
  let sourceBelow = Infinity;
  for (const line of lines) {
    if (indentOf(line) > sourceBelow) continue;
    sourceBelow = Infinity;
    const goFile = GO_FRAME.exec(line)?.[1];
    if (goFile) {
      // Go prints the call, with its arguments' addresses, on the line above the file.
      const call = /^created by |\)$/.test(kept.at(-1) ?? "") ? kept.pop() : undefined;
      const name = call?.replace(/\([^()]*\)$| in goroutine \d+$/, "");
      if (!/^(?:\/|_testmain)/.test(goFile)) kept.push(name ? `    at ${name} (${goFile})` : line);
    } else if ((PYTHON_FRAME.test(line) && isLibrary(line)) || NODE_SOURCE.test(line)) {
      sourceBelow = indentOf(line);
    } else if (!isRunnerLine(line) && (line || kept.at(-1))) {
      kept.push(steady(line));
    }
  }
  return kept;
}

/** A runner's output without colours, library frames and the checkout's own path. Nothing is cut to size. */
export function trimNoise(text: string, origin: Origin): string {
  const lines = withoutLibraryBodies(stripRoot(plain(text), origin)).split("\n");
  return dedent(withoutFrames(lines.map((line) => line.trimEnd())))
    .join("\n")
    .trimEnd();
}
