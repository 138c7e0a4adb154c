// A lock is an exclusive transaction on an empty SQLite file. The system frees it when its holder dies, however it dies.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DatabaseSync } from "@photostructure/sqlite";
import { andonPath, type Repository } from "./repository.ts";

export type Unlock = () => void;

/** The process that drives a run holds this lock, so a run with no ending and no holder was interrupted. */
export const runLock = (repo: Repository, run: string): string => andonPath(repo, "locks", `run-${run}`);

const SQLITE_BUSY = 5;

function attempt(file: string, sql: string): Unlock | undefined {
  const db = new DatabaseSync(file);
  try {
    db.exec(sql);
    return () => db.close();
  } catch (error) {
    db.close();
    if ((error as { errcode?: number }).errcode === SQLITE_BUSY) return undefined;
    throw error;
  }
}

/** `patience` outlasts someone who only looks, in milliseconds. */
export function tryLock(file: string, patience = 0): Unlock | undefined {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  return attempt(file, `PRAGMA busy_timeout = ${patience}; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE`);
}

export async function lock(file: string, signal?: AbortSignal, onWait?: () => void): Promise<Unlock> {
  for (;;) {
    const unlock = tryLock(file);
    if (unlock) return unlock;
    onWait?.();
    await sleep(50, undefined, { signal });
  }
}

export function isLocked(file: string): boolean {
  if (!fs.existsSync(file)) return false;
  const unlock = attempt(file, "PRAGMA schema_version");
  unlock?.();
  return unlock === undefined;
}
