import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Usage } from "../core/usage.ts";
import type { Turn } from "./agent.ts";
import type { Follower } from "./follow.ts";
import { objectIn } from "./json.ts";
import { Tally } from "./tally.ts";

/** One conversation of an agent: its id, and the folder in which the agent keeps its records. */
export type Conversation = { id: string; home: string };

/** Counts a conversation's transcripts, its subagents' included. */
export type Transcripts = (conversation: Conversation, tally: Tally) => Follower;

/** What a round leaves in its scratch folder, so that its spend outlives andon. */
export type Trail = { conversation?: Conversation; spent?: Usage };

const trailFile = (scratch: string): string => join(scratch, "trail.json");

export function leaveTrail(scratch: string, trail: Trail): void {
  const file = trailFile(scratch);
  try {
    writeFileSync(`${file}.new`, JSON.stringify(trail));
    renameSync(`${file}.new`, file);
  } catch {
    // The agent may have removed the folder. The round is still metered; only a resume would miss this.
  }
}

export function readTrail(scratch: string): Trail {
  try {
    return objectIn<Trail>(readFileSync(trailFile(scratch), "utf8")) ?? {};
  } catch {
    return {};
  }
}

/** An agent can go on spending after andon dies, and then only its transcripts know. */
export async function recoverFrom(scratch: string, transcripts: Transcripts): Promise<Usage> {
  const { conversation, spent } = readTrail(scratch);
  const tally = new Tally();
  tally.atLeast(spent ?? {});
  if (typeof conversation?.id === "string" && typeof conversation.home === "string") {
    transcripts(conversation, tally).finish();
  }
  return tally.total;
}

export const homeOf = (turn: Turn): string => turn.env.HOME || homedir();

/** The paths in a folder that may not exist yet. */
export function pathsIn(folder: string, { recursive = false } = {}): string[] {
  try {
    return readdirSync(folder, { recursive, encoding: "utf8" }).map((name) => join(folder, name));
  } catch {
    return [];
  }
}
