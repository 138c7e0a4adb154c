import { join } from "node:path";
import type { AgentChoice, Turn, TurnEnd } from "./agent.ts";
import { Follower } from "./follow.ts";
import { objectIn } from "./json.ts";
import { Tally } from "./tally.ts";
import { type Conversation, leaveTrail } from "./trail.ts";
import { lastWords, oneLine, toolCall } from "./words.ts";

/** How long an agent in mid-work may retry a rate limit by itself. Ending it loses all that it has read. */
const PATIENCE_MS = 120_000;
/** A shorter delay is the agent's own back-off, and says nothing about the reset. */
const RESET_MS = 10_000;

export type Launch<Event> = {
  argv: string[];
  env?: Record<string, string>;
  /** The npm package to suggest when the program is missing. */
  install: string;
  onEvent(event: Event): void;
  /** Gets each line of stderr. */
  onLog?(line: string): void;
  /** Reads the ending, unless that is known already. `log` is the end of stderr. */
  onExit(code: number | null, log: string): TurnEnd | undefined;
};

/** One start of an agent's CLI that takes its prompt on stdin and prints JSON lines. */
export class Headless {
  readonly tally: Tally;
  /** The agent's last message. */
  claim = "";
  readonly #turn: Turn;
  readonly #abort = new AbortController();
  #conversation: Conversation | undefined;
  #transcripts: Follower | undefined;
  #end: TurnEnd | undefined;
  #throttle: { since: number; timer: NodeJS.Timeout } | undefined;

  constructor(turn: Turn) {
    this.#turn = turn;
    this.tally = new Tally((spent) => {
      this.answered();
      leaveTrail(turn.scratch, { conversation: this.#conversation, spent });
      turn.spent(spent);
    });
  }

  async run<Event extends object>(launch: Launch<Event>): Promise<TurnEnd> {
    const { cwd, prompt, scratch } = this.#turn;
    const logFile = join(scratch, "stderr.log");
    let log = "";
    const logs = new Follower(
      () => [logFile],
      (line) => {
        log = lastWords(`${log}\n${line}`);
        launch.onLog?.(line);
      },
    );
    const work = this.#turn.exec({
      // Some agents tell of their retries only on stderr, which must not mix into the events.
      argv: ["/bin/sh", "-c", 'log=$1; shift; exec "$@" 2>>"$log"', "sh", logFile, ...launch.argv],
      env: { PWD: cwd, ...launch.env },
      stdin: prompt,
      signal: this.#abort.signal,
      onLine(line) {
        const event = objectIn<Event>(line);
        if (event) launch.onEvent(event);
      },
    });
    const { code } = await logs.during(work).finally(() => {
      this.#transcripts?.finish();
      this.answered();
    });
    return this.#end ?? launch.onExit(code, log) ?? this.#endOf(launch, code, log);
  }

  /** Notes which conversation this is, and meters its transcripts until the agent ends. */
  opened(conversation: Conversation, transcripts?: Follower): void {
    if (this.#conversation) return;
    this.#conversation = conversation;
    leaveTrail(this.#turn.scratch, { conversation, spent: this.tally.total });
    this.#transcripts = transcripts?.start();
  }

  doing(text: string): void {
    this.#turn.doing(oneLine(text.replaceAll(`${this.#turn.cwd}/`, "")));
  }

  usesTool(name: string | undefined, input: Record<string, unknown> | undefined): void {
    this.#turn.usedTool?.();
    this.doing(toolCall(name, input));
  }

  /** Ends the agent now, and the turn with `end`. */
  giveUp(end: TurnEnd): void {
    this.#end ??= end;
    this.#abort.abort();
  }

  /** The agent has met a rate limit, and means to try again by itself after `delayMs`. */
  throttled(message: string, delayMs = 0): void {
    const now = Date.now();
    const since = this.#throttle?.since ?? now;
    const end: TurnEnd = { how: "limited", message, ...(delayMs >= RESET_MS && { until: now + delayMs }) };
    const nothingToLose = this.tally.total.tokens === undefined;
    if (nothingToLose || now + delayMs - since > PATIENCE_MS) {
      this.giveUp(end);
      return;
    }
    this.doing(`waiting out a rate limit: ${message}`);
    clearTimeout(this.#throttle?.timer);
    // Not every agent says how long it will sleep, and it may be hours.
    this.#throttle = { since, timer: setTimeout(() => this.giveUp(end), delayMs + PATIENCE_MS) };
  }

  /** The model is answering, so any rate limit is over. */
  answered(): void {
    clearTimeout(this.#throttle?.timer);
    this.#throttle = undefined;
  }

  ended(): TurnEnd {
    return this.claim ? { how: "ended", claim: this.claim } : { how: "ended" };
  }

  #endOf({ argv: [program], install }: Launch<never>, code: number | null, log: string): TurnEnd {
    if (code === 0) return this.ended();
    const said = log ? `: ${log}` : ".";
    if (code === 126 || code === 127) {
      const hint = `Install it with \`npm install -g ${install}\`, or name another \`agent\` in andon.yaml.`;
      return { how: "refused", message: `Cannot start \`${program}\`${said}`, hint };
    }
    return { how: "crashed", message: `\`${program}\` ${code === null ? "was killed" : `exited with ${code}`}${said}` };
  }
}

/** The value that the contract's `args` give to one of these flags; "" for a flag that ends the list. */
export function given({ args = [] }: AgentChoice, ...flags: string[]): string | undefined {
  const at = args.findLastIndex((arg) => flags.includes(arg.split("=")[0] ?? ""));
  if (at < 0) return undefined;
  return args[at]?.match(/=(.*)/s)?.[1] ?? args[at + 1] ?? "";
}

/** The part of the command line that the contract chose. */
export function chosen({ model, args = [] }: AgentChoice): string[] {
  return [...(model ? ["--model", model] : []), ...args];
}

/** `flag` with each folder that the agent must be able to write besides its working one. */
export function opening(flag: string, { cwd, root = cwd, scratch }: Turn): string[] {
  return [flag, scratch, ...(root === cwd ? [] : [flag, root])];
}
