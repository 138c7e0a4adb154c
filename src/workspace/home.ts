import os from "node:os";
import path from "node:path";

/** Where checkouts live. Nothing in it is precious. */
export function andonHome(): string {
  const { ANDON_HOME, XDG_CACHE_HOME } = process.env;
  if (ANDON_HOME) return path.resolve(ANDON_HOME);
  const cache = process.platform === "darwin" ? "Library/Caches" : ".cache";
  return path.join(XDG_CACHE_HOME || path.join(os.homedir(), cache), "andon");
}
