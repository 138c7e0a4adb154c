// What `find` stands for, without a look at the disk.
import { type Call, UNKNOWN } from "./call.ts";
import { expectFew } from "./limits.ts";

const ACTIONS = /^-(?:exec|execdir|ok|okdir)$/;
/** Options that leave out next to nothing. */
const WIDE = /^-(?:type|mindepth|maxdepth|depth|xdev|mount|delete|print0?)$/;

/** Paths that stand for all that it finds. */
export function foundBy({ args }: Call): string[] {
  const words = args.filter((arg) => !/^-[HLPE]$/.test(arg));
  const action = words.findIndex((word) => ACTIONS.test(word));
  const before = action < 0 ? words : words.slice(0, action);
  const first = before.findIndex((word) => /^[-(!]/.test(word));
  const [roots, tests] = first < 0 ? [before, []] : [before.slice(0, first), before.slice(first)];
  const kept = tests.slice(tests.lastIndexOf("-o") > tests.indexOf("-prune") ? tests.lastIndexOf("-prune") + 1 : 0);
  const names = kept.filter(
    (_, at) => /^-i?name$/.test(kept[at - 1] ?? "") && !/^(?:!|-not)$/.test(kept[at - 2] ?? ""),
  );
  const isWide = tests.every((word) => word !== "l" && (!word.startsWith("-") || WIDE.test(word)));
  expectFew((roots.length * names.join().length) / 10);
  return (roots.length > 0 ? roots : ["."]).flatMap((root) =>
    isWide ? [root] : (names.length > 0 ? names : [UNKNOWN]).map((name) => `${root}/${name}`),
  );
}

/** The commands of its `-exec` and the like. */
export function executedBy(call: Call): string[][] {
  const commands: string[][] = [];
  const found = foundBy(call);
  expectFew((found.join().length * call.args.join().split("{}").length) / 10);
  let open: string[] | undefined;
  for (const arg of call.args) {
    if (open && (arg === ";" || arg === "+")) open = undefined;
    else if (open && arg === "{}") open.push(...found);
    else if (open) open.push(arg.replaceAll("{}", () => found[0] ?? UNKNOWN));
    else if (ACTIONS.test(arg)) {
      open = [];
      commands.push(open);
    }
  }
  return commands;
}
