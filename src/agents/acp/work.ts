// One round with an ACP agent: one process, one session and one prompt, and another only to give a refusal's reason.
import { setImmediate as settled } from "node:timers/promises";
import { type ClientConnection, client, PROTOCOL_VERSION, type SessionUpdate } from "@agentclientprotocol/sdk";
import type { Turn, TurnEnd } from "../agent.ts";
import { opencodeAsking } from "./asking.ts";
import { exitOf, failureOf, isRetry, limitIn } from "./ending.ts";
import { Meter, type PromptUsage, type Records } from "./meter.ts";
import { Tools } from "./tools.ts";
import { brief, openWire } from "./wire.ts";

const START_MS = 60_000;
/** How long an agent in mid-work may retry a rate limit by itself. Ending it loses all that it has read. */
const PATIENCE_MS = 120_000;
const MOST_FOLLOW_UPS = 3;
const LONGEST_CLAIM = 100_000;

/** `name` is that of the known agent which the command names. */
export type AcpProgram = { command: string; name?: string; records?: Records; startMs?: number };

export const workOverAcp = (program: AcpProgram, turn: Turn): Promise<TurnEnd> => new Round(program, turn).work();

class Round {
  readonly #program: AcpProgram;
  readonly #turn: Turn;
  readonly #tools: Tools;
  readonly #meter: Meter;
  #giveUp: (end: TurnEnd) => void = () => {};
  /** The request whose answer is awaited. */
  #method = "initialize";
  #sessionId: string | undefined;
  #claim = "";
  #isMessageOver = false;
  #hasAnswered = false;
  #throttle: NodeJS.Timeout | undefined;

  constructor(program: AcpProgram, turn: Turn) {
    this.#program = program;
    this.#turn = turn;
    this.#tools = new Tools(turn);
    this.#meter = new Meter(turn, program.records);
  }

  async work(): Promise<TurnEnd> {
    const turn = this.#turn;
    const { command, name, startMs = START_MS } = this.#program;
    const givenUp = new Promise<TurnEnd>((resolve) => {
      this.#giveUp = resolve;
    });
    const wire = openWire(turn, command, name === "opencode" ? opencodeAsking(turn) : {}, (line) => this.#logged(line));
    const connection = client({ name: "andon" })
      .onNotification("session/update", ({ params }) => this.#updated(params.update))
      .onRequest("session/request_permission", async ({ params }) => {
        await settled();
        return this.#tools.answer(params);
      })
      .connect(wire.stream);
    const cancel = (): void => {
      const sessionId = this.#sessionId;
      if (sessionId) connection.agent.notify("session/cancel", { sessionId }).catch(() => {});
    };
    turn.signal.addEventListener("abort", cancel);
    const slow = setTimeout(() => {
      const message = `The agent did not answer \`${this.#method}\` within ${startMs / 1000} s. Does \`agent.command\` start it in its ACP mode?`;
      if (this.#sessionId === undefined) this.#giveUp({ how: "crashed", message });
    }, startMs);

    try {
      return await Promise.race([
        givenUp,
        this.#converse(connection).catch((error) => failureOf(this.#method, error)),
        // Its last answer may still be on its way through the SDK.
        wire.exited.then(async (exit) => exitOf(this.#method, await settled(exit))),
      ]);
    } finally {
      turn.signal.removeEventListener("abort", cancel);
      clearTimeout(slow);
      connection.close();
      await wire.close().finally(() => clearTimeout(this.#throttle));
      if (this.#hasAnswered) await this.#meter.finish();
      this.#tools.reportUnasked();
    }
  }

  async #converse({ agent }: ClientConnection): Promise<TurnEnd> {
    const { cwd, root = cwd, scratch } = this.#turn;
    // No file system and no terminal are offered: the agent's own tools run in the sandbox, and andon does not.
    const hello = await agent.request("initialize", { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} });
    if (hello?.protocolVersion !== PROTOCOL_VERSION) {
      const message = `The agent speaks version ${JSON.stringify(hello?.protocolVersion)} of ACP, and andon speaks version ${PROTOCOL_VERSION}.`;
      return {
        how: "refused",
        message,
        hint: "Use a release of the agent that speaks it, or `agent: {command: ...}`.",
      };
    }
    this.#meter.agent = String(hello.agentInfo?.name);
    this.#tools.agent = this.#meter.agent;

    this.#method = "session/new";
    const takesFolders = hello.agentCapabilities?.sessionCapabilities?.additionalDirectories;
    const folders = takesFolders && { additionalDirectories: [scratch, ...(root === cwd ? [] : [root])] };
    const { sessionId, modes } = await agent.request("session/new", { cwd, mcpServers: [], ...folders });
    if (typeof sessionId !== "string") return { how: "crashed", message: "The agent's `session/new` gave no session." };
    // In its other modes an agent approves its own calls, or makes none.
    if (modes?.currentModeId !== "default" && modes?.availableModes?.some(({ id }) => id === "default")) {
      this.#method = "session/set_mode";
      await agent.request("session/set_mode", { sessionId, modeId: "default" });
    }
    this.#sessionId = sessionId;
    this.#meter.opened(sessionId);

    this.#method = "session/prompt";
    for (let text = this.#turn.prompt, followUps = 0; ; followUps++) {
      const answer = await agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
      await settled();
      this.#meter.answered((answer as { usage?: PromptUsage }).usage);
      const refusals = this.#tools.takeRefusals();
      const mayGoOn = ["end_turn", "cancelled"].includes(answer.stopReason) && !this.#turn.signal.aborted;
      if (refusals === undefined || !mayGoOn || followUps === MOST_FOLLOW_UPS) return this.#ended(answer.stopReason);
      text = `andon's gates answered your requests for permission, not a person:\n\n${refusals}\n\nDo not work around a refusal. Go on with the task, or say that it is finished.`;
      this.#isMessageOver = true;
    }
  }

  #ended(stopReason: string): TurnEnd {
    if (stopReason !== "end_turn" && !this.#turn.signal.aborted) {
      this.#turn.notice(`The agent stopped early: ${brief(this.#turn, String(stopReason))}.`);
    }
    return this.#claim ? { how: "ended", claim: this.#claim } : { how: "ended" };
  }

  #updated(update: SessionUpdate): void {
    if (this.#method !== "session/prompt") return;
    const isThought = update.sessionUpdate === "agent_thought_chunk" && this.#meter.agent === "gemini-cli";
    const thought = isThought && update.content.type === "text" ? update.content.text : "";
    if (isRetry(thought)) {
      this.#logged(thought);
      return;
    }
    this.#hasAnswered = true;
    clearTimeout(this.#throttle);
    this.#throttle = undefined;
    this.#meter.stirred();
    if (update.sessionUpdate === "usage_update") this.#meter.updated(update);
    else if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "tool_call_update") {
      if (update.sessionUpdate === "tool_call") this.#isMessageOver = true;
      this.#tools.note(update);
    } else if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text") {
      if (this.#isMessageOver) [this.#claim, this.#isMessageOver] = ["", false];
      if (this.#claim.length < LONGEST_CLAIM) this.#claim += update.content.text;
    }
  }

  #logged(line: string): void {
    const message = limitIn(line);
    if (message === undefined) return;
    this.#turn.doing(`waiting out a rate limit: ${message}`);
    this.#throttle ??= setTimeout(() => this.#giveUp({ how: "limited", message }), this.#hasAnswered ? PATIENCE_MS : 0);
  }
}
