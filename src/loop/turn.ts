// One turn of an agent, in a checkout that is ready.
import fs from "node:fs";
import path from "node:path";
import type { Agent, AgentChoice, Program, ProgramEnd, Turn } from "../agents/agent.ts";
import type { TurnEnd } from "../core/events.ts";
import { SOCKET_VARIABLE } from "../core/gates/call.ts";
import type { Ms } from "../core/reading.ts";
import type { Phase } from "../core/state.ts";
import type { Usage } from "../core/usage.ts";
import type { Mask } from "../core/values/secrets.ts";
import { clip, oneLine, plain } from "../core/values/text.ts";
import { callText } from "../views/call.ts";
import type { Checkout } from "../workspace/checkout.ts";
import { startClock } from "../workspace/clock.ts";
import { expandEnv } from "../workspace/environment.ts";
import { userEnv } from "../workspace/git.ts";
import { splitLines } from "../workspace/output.ts";
import { runProcess } from "../workspace/process.ts";
import { tellsOfWall, wallNotice } from "../workspace/sandbox/index.ts";
import { locate } from "../workspace/sandbox/places.ts";
import type { Desk } from "./calls/desk.ts";
import { factsVariable, ownVariables, projectDirOf, type Site } from "./site.ts";
import { enclosureOf } from "./walls.ts";

export type TurnCall = {
  agent: Agent;
  choice: AgentChoice;
  round: number;
  phase: Phase | "judge";
  /** For a turn outside the checkout: its folder, within `scratch`, and what more it may not see. */
  apart?: { cwd: string; hidden: string[] };
  prompt: string;
  added?: string[];
  scratch: string;
  desk: Desk;
  idle: Ms;
  left: Usage;
  /** Its reason is why the turn is cut. */
  signal: AbortSignal;
  spent(total: Usage): void;
  usedTool(): void;
  ranUnasked(): void;
  doing(text: string): void;
  log(text: string): void;
  notice(text: string): void;
};

export const askFileIn = (scratch: string): string => path.join(scratch, "ask");
export const planFileIn = (scratch: string): string => path.join(scratch, "plan.yaml");

export async function takeTurn(site: Site, checkout: Checkout, call: TurnCall): Promise<TurnEnd> {
  const { agent, choice, prompt, added, scratch, left, desk, apart, usedTool, ranUnasked } = call;
  const { socket } = desk;
  const [scope, declared] = [site.contract.scope, Object.keys(site.contract.env)];
  const cwd = apart?.cwd ?? projectDirOf(site, checkout);
  const env = {
    ...userEnv(),
    ...expandEnv(site.contract.env, ownVariables(checkout.slot, cwd)),
    ANDON_PROMPT: path.join(scratch, "prompt.md"),
    ...factsVariable(site.contract, checkout.slot),
    ANDON_ASK: askFileIn(scratch),
    [SOCKET_VARIABLE]: socket,
    ANDON_ROUND: String(call.round),
    ANDON_PHASE: call.phase,
    ANDON_STEP: site.contract.step?.name ?? "",
    ANDON_PLAN: call.phase === "plan" ? planFileIn(scratch) : "",
  };
  fs.writeFileSync(env.ANDON_PROMPT, prompt);
  fs.mkdirSync(cwd, { recursive: true });

  const walls = enclosureOf(site.repo, site.contract, checkout);
  const enclosure = walls && apart ? { ...walls, own: [scratch], hidden: [...walls.hidden, ...apart.hidden] } : walls;
  // By the user's environment, since an agent may be started with a home of links to these.
  const state = agent.state.flatMap(
    (place) => locate(place, env)?.replace(/\/?$/, place.endsWith("/") ? "/" : "") ?? [],
  );
  const silence = new AbortController();
  const failure = new AbortController();
  const cut = AbortSignal.any([call.signal, silence.signal, failure.signal]);
  /** An agent reports from timers and streams, where nobody would catch the error of a ledger that is full. */
  const recording =
    <T>(record: (value: T) => void) =>
    (value: T): void => {
      try {
        record(value);
      } catch (error) {
        failure.abort(error);
      }
    };
  let heard = 0;
  const clock = startClock(0, (now) => now - heard >= call.idle && silence.abort("idle"));
  const hear = (): void => {
    heard = clock.read();
  };

  async function exec({ argv, stdin, onLine, ...program }: Program): Promise<ProgramEnd> {
    const lines = onLine && splitLines(onLine);
    const { code, output } = await runProcess({
      argv,
      stdin,
      cwd,
      env: { ...env, ...program.env },
      mark: checkout.slot.mark,
      enclosure: enclosure && { ...enclosure, state },
      signal: program.signal ? AbortSignal.any([cut, program.signal]) : cut,
      onOutput(chunk, stream) {
        hear();
        if (stream === "stdout") lines?.add(chunk);
      },
    });
    lines?.end();
    const safe = site.mask(plain(output));
    if (!program.isQuiet) call.log(safe);
    return { code, output: safe };
  }

  const spent = recording((total: Usage) => {
    hear();
    call.spent(total);
  });
  const doing = (text: string): void => {
    hear();
    call.doing(oneLine(site.mask(text), 200));
  };
  const guard: Turn["guard"] = async (toolCall) => {
    const verdict = await desk.judge(toolCall);
    return verdict.fired.length + verdict.notices.length > 0 ? callText(verdict) : undefined;
  };
  const log = recording((text: string) => call.log(site.mask(plain(text))));
  const notice = recording((text: string) => call.notice(site.mask(plain(text))));
  const given = {
    prompt,
    cwd,
    root: apart?.cwd ?? checkout.dir,
    env,
    scratch,
    left,
    socket,
    signal: cut,
    mask: site.mask,
    scope,
    added,
    declared,
  };
  const end = await agent
    .work(choice, { ...given, exec, guard, usedTool, ranUnasked, spent, doing, log, notice })
    .finally(clock.stop);
  failure.signal.throwIfAborted();
  if (enclosure && "message" in end && tellsOfWall(end.message)) call.notice(wallNotice("The agent"));
  return cut.aborted ? { how: "cut", by: cut.reason } : forTheRecord(end, site.mask);
}

export function forTheRecord(end: TurnEnd, mask: Mask): TurnEnd {
  const safe = (text: string): string => clip(mask(plain(text)).trim(), 2_000);
  if (end.how === "ended") return { how: "ended", claim: end.claim && safe(end.claim) };
  return "message" in end ? { ...end, message: safe(end.message) } : end;
}
