// Where a line's writes land, once symbolic links are followed.
import path from "node:path";
import { isKnown, resolve, type Write, writtenBy } from "./call.ts";
import type { Shell } from "./index.ts";

/** No system opens a longer path. */
const LONGEST_PATH = 4096;
const MOST_LINKS = 100;
const SYMBOLIC = /^-[a-z]*s|^--symbolic$/;
/** The links there lead to the hook's own streams, and not to the line's. */
const OWN_STREAMS = /^\/(?:dev\/(?:fd|std\w+)|proc)(?:\/|$)/;

/** Deleting, moving or replacing a link leaves its target alone. */
function landingOf({ file, how, by }: Write, realPath: (file: string) => string): string {
  if (!file.startsWith("/") || file.length > LONGEST_PATH || OWN_STREAMS.test(file)) return file;
  const isFollowed = how === "mode" || (how === "write" && !["ln", "mv", "git"].includes(by.program));
  return isFollowed ? realPath(file) : path.join(realPath(path.dirname(file)), path.basename(file));
}

/** The links that the line makes itself, by `ln -s TARGET NAME`, are on no disk yet. */
export function landingsOf({ writes }: Shell, realPath: (file: string) => string): Write[] {
  const made = new Map<string, string>();
  const real = (file: string): string => {
    const known = realPath(file);
    const [name, target] = [...made].find(([link]) => `${known}/`.startsWith(`${link}/`)) ?? [];
    return name === undefined ? known : realPath(`${target}${known.slice(name.length)}`);
  };
  return writes.map((write) => {
    const file = landingOf(write, write.by.program === "ln" ? realPath : real);
    const { program, args, cwd } = write.by;
    const [target = "", name] = program === "ln" ? args.filter((arg) => !arg.startsWith("-")) : [];
    const isLink = name !== undefined && resolve(cwd, name) === write.file && args.some((arg) => SYMBOLIC.test(arg));
    if (isLink && isKnown(target + file) && made.size < MOST_LINKS) made.set(file, path.resolve(file, "..", target));
    else if (write.how === "delete") made.delete(file);
    return { ...write, file };
  });
}

/** A write that lands in the repository goes by its real path, and also by the spelled one if that is in it too. */
export function throughLinks(shell: Shell, realPath?: (file: string) => string): Shell {
  if (!realPath) return shell;
  const isIn = (file: string): boolean => `${file}/`.startsWith(`${shell.root}/`);
  const landings = landingsOf(shell, realPath);
  const writes = shell.writes.flatMap((write, at) => {
    const { file } = landings[at] ?? write;
    if (file === write.file || !isIn(file)) return [write];
    return [...(isIn(write.file) ? [write] : []), { ...write, file }];
  });
  return { ...shell, writes, written: writtenBy(writes) };
}
