// The tool calls of one round: which asked, what the gates answered, and which ran unasked.
import type { RequestPermissionRequest, RequestPermissionResponse, ToolCallUpdate } from "@agentclientprotocol/sdk";
import { explain } from "../../core/error.ts";
import type { Turn } from "../agent.ts";
import { changesThings, inputOf, requestOf } from "./request.ts";
import { brief } from "./wire.ts";

const MOST_NAMED = 5;

export class Tools {
  /** The name that it gave at `initialize`. */
  agent = "";
  readonly #turn: Turn;
  readonly #calls = new Map<string, ToolCallUpdate>();
  readonly #asked = new Set<string>();
  readonly #begun = new Set<string>();
  /** An agent may ask twice about one call, which must not use up two overrides. */
  readonly #verdicts = new Map<string, ReturnType<Turn["guard"]>>();
  readonly #noticed = new Set<string>();
  #untold: { isRefused: boolean; text: string }[] = [];

  constructor(turn: Turn) {
    this.#turn = turn;
  }

  /** An update holds only the fields that changed. */
  note(update: ToolCallUpdate): ToolCallUpdate {
    const before = this.#calls.get(update.toolCallId);
    const changed = Object.fromEntries(
      Object.entries(update).filter(([, value]) => value !== null && value !== undefined),
    );
    const rawInput = { ...inputOf(before ?? {}), ...inputOf(update) };
    const tool: ToolCallUpdate = { ...before, ...changed, toolCallId: update.toolCallId, rawInput };
    const { toolCallId, kind, title, status } = tool;
    // A command that failed has run too. OpenCode calls that completed, and says "in progress" before it asks.
    const hasBegun = status === "in_progress" || (status === "failed" && before !== undefined);
    if (status === "completed" || (kind === "execute" && hasBegun && this.agent !== "OpenCode"))
      this.#begun.add(toolCallId);
    const isOver = status === "completed" || status === "failed";
    this.#calls.set(toolCallId, isOver ? { toolCallId, kind, title: before?.title ?? title } : tool);
    if (!isOver && title && title !== before?.title) this.#turn.doing(this.#label(tool));
    return tool;
  }

  /** Never "always", after which the agent would stop asking. */
  async answer({ toolCall, options }: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    const tool = this.note(toolCall);
    this.#asked.add(tool.toolCallId);
    const [allow, reject] = ["allow_once", "reject_once"].map((kind) => options.find((option) => option.kind === kind));
    if (this.#turn.signal.aborted) return { outcome: { outcome: "cancelled" } };
    const mayRun = allow
      ? await this.#mayRun(tool)
      : this.#reject(tool, "it offers no way to allow the call only once");
    const option = mayRun ? allow : reject;
    return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
  }

  /** What the model has yet to hear of refusals, with any warnings. The protocol's answer has no room for a reason. */
  takeRefusals(): string | undefined {
    const untold = this.#untold;
    this.#untold = [];
    if (!untold.some(({ isRefused }) => isRefused)) return undefined;
    const refusalsFirst = untold.toSorted((a, b) => Number(b.isRefused) - Number(a.isRefused));
    return [...new Set(refusalsFirst.map(({ text }) => text))].slice(0, MOST_NAMED).join("\n\n");
  }

  reportUnasked(): void {
    const unasked = [...this.#calls.values()].filter(
      (tool) => changesThings(tool) && this.#begun.has(tool.toolCallId) && !this.#asked.has(tool.toolCallId),
    );
    if (unasked.length === 0) return;
    this.#turn.ranUnasked?.();
    const named = unasked.slice(0, MOST_NAMED).map((tool) => this.#label(tool));
    const more = unasked.length > named.length ? `; and ${unasked.length - named.length} more` : "";
    this.#turn.notice(`The agent did not ask, so no gate saw these tool calls: ${named.join("; ")}${more}`);
  }

  async #mayRun(tool: ToolCallUpdate): Promise<boolean> {
    const { cwd, root = cwd, scratch } = this.#turn;
    const request = requestOf(tool, { cwd, folders: [root, scratch], isTitleLine: this.agent === "gemini-cli" });
    if (request.is === "harmless") return true;
    if (request.is === "rejected") return this.#reject(tool, request.why);
    if (request.isByTitle)
      this.#notice("The agent gives only a title for a command, so the gates judge that as its line.");
    const key = JSON.stringify([tool.toolCallId, request.call]);
    const judging = this.#verdicts.get(key) ?? this.#turn.guard(request.call);
    this.#verdicts.set(key, judging);
    try {
      const verdict = await judging;
      if (verdict) this.#untold.push({ ...verdict, text: `${this.#label(tool)}\n${verdict.text}` });
      return !verdict?.isRefused;
    } catch (error) {
      return this.#reject(tool, `the gates could not judge it (${explain(error).message})`);
    }
  }

  #reject(tool: ToolCallUpdate, why: string): false {
    const text = `andon rejected the agent's request "${this.#label(tool)}": ${why}.`;
    this.#untold.push({ isRefused: true, text: this.#turn.mask(text) });
    this.#notice(text);
    return false;
  }

  #notice(text: string): void {
    if (this.#noticed.has(text) || this.#noticed.size >= 2 * MOST_NAMED) return;
    this.#noticed.add(text);
    this.#turn.notice(text);
  }

  #label({ kind, title }: ToolCallUpdate): string {
    return brief(this.#turn, [kind ?? "tool", title].filter(Boolean).join(": "));
  }
}
