// The places outside a checkout that tools must be able to write.

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { realPath } from "../locate.ts";
import { isOnPath } from "../path.ts";

/**
 * A path that may start with `~`, `${NAME}` or `${NAME:-default}`. With a closing slash it is a folder, which is made
 * where it is missing; without one it counts only where it exists.
 */
export type Place = string;

export const under = (variable: string, fallback: string | undefined, ...names: string[]): Place[] =>
  names.map((name) => `\${${variable}${fallback ? `:-${fallback}` : ""}}${name}`);

const named = (...variables: string[]): Place[] => variables.flatMap((variable) => under(variable, undefined, "/"));

export const TEMP: Place[] = ["/tmp", "/var/tmp", "/dev/shm", ...named("TMPDIR")];

/**
 * Missing folders are made only where `program` is on PATH or the project has `wrapper`, since each costs a mount.
 * No `bin` folder or config file belongs here.
 */
export const CACHES: { of: string; program?: string; wrapper?: string; places: Place[] }[] = [
  { of: "Most tools", places: [...under("XDG_CACHE_HOME", "~/.cache", "/"), "~/Library/Caches"] },
  { of: "npm, Corepack", program: "npm", places: ["~/.npm/", ...named("npm_config_cache", "COREPACK_HOME")] },
  {
    of: "pnpm",
    program: "pnpm",
    places: [
      ...under("PNPM_HOME", undefined, "/store/"),
      ...under("XDG_DATA_HOME", "~/.local/share", "/pnpm/store/"),
      "~/Library/pnpm/store",
    ],
  },
  { of: "Yarn", program: "yarn", places: ["~/.yarn/berry/", ...named("YARN_CACHE_FOLDER")] },
  { of: "Bun", program: "bun", places: ["~/.bun/install/cache/"] },
  { of: "pip, uv", places: named("PIP_CACHE_DIR", "UV_CACHE_DIR") },
  { of: "Go", program: "go", places: [...under("GOPATH", "~/go", "/pkg/"), ...named("GOMODCACHE", "GOCACHE")] },
  {
    of: "Cargo",
    program: "cargo",
    places: under("CARGO_HOME", "~/.cargo", "/registry/", "/git/", "/.package-cache", "/.package-cache-mutate"),
  },
  { of: "Maven", program: "mvn", wrapper: "mvnw", places: ["~/.m2/repository/", "~/.m2/wrapper/"] },
  {
    of: "Gradle",
    program: "gradle",
    wrapper: "gradlew",
    places: under(
      "GRADLE_USER_HOME",
      "~/.gradle",
      "/caches/",
      "/wrapper/",
      "/daemon/",
      "/native/",
      "/workers/",
      "/notifications/",
      "/.tmp/",
    ),
  },
  { of: "NuGet", program: "dotnet", places: ["~/.nuget/packages/", "~/.local/share/NuGet/"] },
];

type Env = Readonly<Record<string, string | undefined>>;

/** Undefined where a variable is not set, or holds no absolute path, as in `GOCACHE=off`. */
export function locate(place: Place, env: Env): string | undefined {
  const [, variable, fallback, rest = ""] = /^(?:\$\{(\w+)(?::-(.*?))?\})?(.*)$/s.exec(place) ?? [];
  const start = variable ? env[variable]?.split(path.delimiter)[0] || fallback : "";
  const found = start === undefined ? "" : (start + rest).replace(/^~(?=\/)/, () => env.HOME || os.homedir());
  return path.isAbsolute(found) ? path.normalize(found) : undefined;
}

const installed = new Map<string, boolean>();

/** For a command that starts in or below one of `dirs`. */
export function cachePlaces(dirs: string[]): Place[] {
  return CACHES.flatMap(({ program, wrapper, places }) => {
    if (program === undefined) return places;
    if (!installed.has(program)) installed.set(program, isOnPath(program));
    const isUsed = installed.get(program) || (wrapper && dirs.some((dir) => fs.existsSync(path.join(dir, wrapper))));
    return isUsed ? places : places.map((place) => place.replace(/\/$/, ""));
  });
}

/** The path without links, also where its end is not there yet. */
export const resolved = (place: string): string => realPath(path.resolve(place));
