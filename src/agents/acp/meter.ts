// What an ACP agent spent: from its own records where andon can read them, and from what the protocol reports.
import { resolve } from "node:path";
import type { UsageUpdate } from "@agentclientprotocol/sdk";
import type { Usage } from "../../core/usage.ts";
import type { Turn } from "../agent.ts";
import { isAmount, sumOf } from "../json.ts";
import { Tally } from "../tally.ts";
import { type Conversation, homeOf, leaveTrail } from "../trail.ts";

/** Reads the spend of the conversation that the trail in `scratch` names. */
export type Records = (scratch: string) => Promise<Usage>;

/** The protocol has not settled this field, so the SDK's stable types lack it. */
export type PromptUsage = {
  totalTokens?: unknown;
  inputTokens?: unknown;
  outputTokens?: unknown;
  thoughtTokens?: unknown;
};

export class Meter {
  /** The name that it gave at `initialize`. */
  agent = "";
  readonly #turn: Turn;
  readonly #records: Records | undefined;
  readonly #tally: Tally;
  #conversation: Conversation | undefined;
  #prompts = 0;
  #reading: Promise<void> | undefined;
  #nextRead = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(turn: Turn, records?: Records) {
    this.#turn = turn;
    this.#records = records;
    this.#tally = new Tally((spent) => {
      leaveTrail(turn.scratch, { conversation: this.#conversation, spent });
      turn.spent(spent);
    });
  }

  opened(id: string): void {
    const { cwd, env, scratch } = this.#turn;
    const home = homeOf(this.#turn);
    this.#conversation = { id, home: this.#isGemini ? resolve(cwd, env.GEMINI_CLI_HOME || home, ".gemini") : home };
    leaveTrail(scratch, { conversation: this.#conversation, spent: {} });
  }

  /** Its `used` is how full the context is, which is no spend. */
  updated({ cost }: UsageUpdate): void {
    if (cost?.currency === "USD") this.#tally.atLeast({ cost: cost.amount });
  }

  answered(usage: PromptUsage | null | undefined): void {
    // OpenCode reports only the last request of a prompt.
    if (!usage || /opencode/i.test(this.agent)) return;
    // Gemini CLI leaves thoughts out of its total.
    const total = sumOf(usage.totalTokens, this.#isGemini ? usage.thoughtTokens : 0);
    const tokens = isAmount(usage.totalTokens) ? total : sumOf(usage.inputTokens, usage.outputTokens);
    this.#tally.count(String(++this.#prompts), { tokens });
  }

  /** The model has answered, so the records will have grown. Asking OpenCode for them starts a program. */
  stirred(): void {
    if (!this.#records || this.#timer) return;
    const read = async (): Promise<void> => {
      await this.#read();
      [this.#timer, this.#nextRead] = [undefined, Date.now() + (this.#isGemini ? 500 : 5000)];
    };
    this.#timer = setTimeout(
      () => {
        this.#reading = read();
      },
      Math.max(500, this.#nextRead - Date.now()),
    );
  }

  async finish(): Promise<void> {
    clearTimeout(this.#timer);
    await this.#reading;
    await this.#read();
    if (this.#records && this.#tally.total.tokens === undefined) {
      this.#turn.notice("The agent's records show no tokens for this round, so its spend is not counted.");
    }
  }

  async #read(): Promise<void> {
    try {
      this.#tally.atLeast((await this.#records?.(this.#turn.scratch)) ?? {});
    } catch (error) {
      this.#turn.doing(`cannot read what the agent spent: ${error}`);
    }
  }

  get #isGemini(): boolean {
    return this.agent === "gemini-cli";
  }
}
