// Where a line's writes land, once symbolic links are followed.
import path from "node:path";
import { type Write, writtenBy } from "./call.ts";
import type { Shell } from "./index.ts";

/** No system opens a longer path. */
const LONGEST_PATH = 4096;
/** The links there lead to the hook's own streams, and not to the line's. */
const OWN_STREAMS = /^\/(?:dev\/(?:fd|std\w+)|proc)(?:\/|$)/;

/** Deleting, moving or replacing a link leaves its target alone. */
export function landingOf({ file, how, by }: Write, realPath: (file: string) => string): string {
  if (!file.startsWith("/") || file.length > LONGEST_PATH || OWN_STREAMS.test(file)) return file;
  const isFollowed = how === "mode" || (how === "write" && !["ln", "mv", "git"].includes(by.program));
  return isFollowed ? realPath(file) : path.join(realPath(path.dirname(file)), path.basename(file));
}

/** A write that lands in the repository goes by its real path, and also by the spelled one if that is in it too. */
export function throughLinks(shell: Shell, realPath?: (file: string) => string): Shell {
  if (!realPath) return shell;
  const isIn = (file: string): boolean => `${file}/`.startsWith(`${shell.root}/`);
  const writes = shell.writes.flatMap((write) => {
    const file = landingOf(write, realPath);
    if (file === write.file || !isIn(file)) return [write];
    return [...(isIn(write.file) ? [write] : []), { ...write, file }];
  });
  return { ...shell, writes, written: writtenBy(writes) };
}
