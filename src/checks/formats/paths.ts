import { posix } from "node:path";
import { pathToFileURL } from "node:url";
import type { Origin } from "./format.ts";

const patterns = new WeakMap<Origin, RegExp>();

function rootPattern(origin: Origin): RegExp {
  let pattern = patterns.get(origin);
  if (!pattern) {
    const spellings = [pathToFileURL(origin.root).href, `file://${origin.root}`, origin.root]
      // macOS resolves its temp folders to /private.
      .flatMap((root) => [root, root.replace(/^(file:\/\/)?\//, "$1/private/")])
      .map((root) => root.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    pattern = new RegExp(`(?<![\\w./])(?:${spellings.join("|")})(/|(?![\\w-]|\\.\\w))`, "g");
    patterns.set(origin, pattern);
  }
  return pattern;
}

/** Rewrites every path below the checkout's root as a relative one, after `prefix`. */
export const stripRoot = (text: string, origin: Origin, prefix = ""): string =>
  text.includes("/") ? text.replace(rootPattern(origin), (_, slash) => (slash ? prefix : ".")) : text;

export const isAbsolute = (file: string): boolean => /^(?:[\\/]|[A-Za-z]:[\\/]|file:)/.test(file);

export function decodeUri(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri; // Some tools write a bare % in a file's name.
  }
}

/** A file that a report names, counted from the checkout's root. One outside the checkout stays absolute. */
export function projectFile(file: string, origin: Origin): string {
  const path = (file.startsWith("file:") ? decodeUri(file.replace(/^file:(?:\/\/)?/, "")) : file).replaceAll("\\", "/");
  return stripRoot(isAbsolute(path) ? path : posix.join(origin.dir, path), origin);
}

export const isScript = (name: string): boolean => /\.[cm]?[jt]sx?$/.test(name);
