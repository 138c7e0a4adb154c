import type { Dialect } from "../dialect.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";

export const dialects = new Map<string, Dialect>(Object.entries({ claude, codex, gemini, opencode, cursor, copilot }));
