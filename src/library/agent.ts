// A function of the host's as the agent.
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Agent, FUNCTION, type Turn, type TurnEnd } from "../agents/agent.ts";
import { isAmount } from "../agents/json.ts";
import { METERS, sumUsage, type Usage } from "../core/usage.ts";
import { askFileIn, planFileIn } from "../loop/turn.ts";
import { messageOf, misuse } from "./error.ts";
import type * as Public from "./types.ts";

/** How long a function that was cut has, to report its spend and return. */
const GRACE = 2_000;

export const agentOf = (given: Public.Agent, beforeTurn: () => Promise<void>): Agent => ({
  name: FUNCTION,
  title: "The agent's function",
  meters: ["tokens", "cost"],
  state: [],
  async work(_, turn) {
    await beforeTurn();
    // A function cannot be killed, and checkouts are reused. So it gets a link, which is gone after its turn.
    const door = fs.mkdtempSync(path.join(os.tmpdir(), "andon-turn-"));
    const [root, link] = [turn.root ?? turn.cwd, path.join(door, "checkout")];
    const hands = new Hands(turn);
    try {
      fs.symlinkSync(root, link);
      const dir = path.join(link, path.relative(root, turn.cwd));
      if (turn.signal.aborted) return { how: "ended" };
      return await Promise.race([abandoned(turn.signal, hands.over.signal), call(given, hands.lent(dir))]);
    } finally {
      await hands.close();
      fs.rmSync(door, { recursive: true, force: true });
    }
  },
});

async function call(given: Public.Agent, turn: Public.Turn): Promise<TurnEnd> {
  try {
    const words = await given(turn);
    return { how: "ended", claim: typeof words === "string" ? words : undefined };
  } catch (error) {
    return { how: "crashed", message: `The agent's function threw: ${messageOf(error)}` };
  }
}

async function abandoned(cut: AbortSignal, signal: AbortSignal): Promise<TurnEnd> {
  await once(cut, "abort", { signal });
  await sleep(GRACE, undefined, { signal });
  return { how: "ended" };
}

/** What the function can do to the run, which is nothing once its turn is over. */
class Hands {
  readonly over = new AbortController();
  private readonly turn: Turn;
  private readonly signal: AbortSignal;
  private total: Usage = {};
  /** One line at a time, since the end of one ends every process in the checkout. */
  private lines: Promise<unknown> = Promise.resolve();

  constructor(turn: Turn) {
    this.turn = turn;
    this.signal = AbortSignal.any([turn.signal, this.over.signal]);
  }

  lent(dir: string): Public.Turn {
    const { prompt, env, scratch } = this.turn;
    const phase = env.ANDON_PHASE as Public.Turn["phase"];
    return {
      prompt,
      dir,
      round: Number(env.ANDON_ROUND),
      phase,
      step: env.ANDON_STEP || undefined,
      signal: this.signal,
      spend: (usage) => this.spend(usage),
      ask: (question, { assume } = {}) =>
        this.note(
          askFileIn(scratch),
          JSON.stringify({ question: textOf("ask", question), affects: "internal", default: assume }),
        ),
      plan: (yaml) => {
        if (phase !== "plan") throw misuse(`plan() was called in the phase ${phase}.`, "Look at `phase` first.");
        this.note(planFileIn(scratch), textOf("plan", yaml));
      },
      shell: async (line) => {
        this.signal.throwIfAborted();
        textOf("shell", line);
        const result = this.lines.then(() => this.shell(line));
        this.lines = Promise.allSettled([result]);
        return result;
      },
    };
  }

  async close(): Promise<void> {
    this.over.abort();
    await this.lines;
  }

  private spend(usage: Usage): void {
    const amounts = METERS.map((meter) => usage?.[meter]).filter((amount) => amount !== undefined);
    if (amounts.length === 0 || !amounts.every(isAmount))
      throw misuse("spend() takes `tokens` or `cost`, as numbers from 0.", "Write it as in {tokens: 1200}.");
    if (this.over.signal.aborted) return;
    this.total = sumUsage([this.total, usage]);
    this.turn.spent(this.total);
  }

  private note(file: string, text: string): void {
    if (this.over.signal.aborted) return;
    // A shell line may have left a link there, and this process is outside the sandbox.
    fs.rmSync(file, { recursive: true, force: true });
    fs.writeFileSync(file, text, { flag: "wx" });
  }

  private async shell(line: string): Promise<Public.ShellResult> {
    const { turn, signal } = this;
    if (signal.aborted) return { code: null, output: "", refused: false };
    turn.doing(line);
    const verdict = await turn.guard({ cwd: turn.cwd, home: turn.cwd, line });
    if (verdict?.isRefused) return { code: null, output: verdict.text, refused: true };
    const { code, output } = await turn.exec({ argv: ["/bin/sh", "-c", line], signal });
    return { code, output: verdict ? `${output}\n${verdict.text}` : output, refused: false };
  }
}

function textOf(method: string, value: unknown): string {
  if (typeof value === "string" && value.trim() !== "") return value;
  throw misuse(`${method}() takes a text.`, "Give it a string that is not empty.");
}
