// A service's port, and whether the service is ready.
import { once } from "node:events";
import net from "node:net";
import type { Ms } from "../core/reading.ts";
import type { Bench } from "./bench.ts";
import { run } from "./command.ts";

export const HOST = "127.0.0.1";

export async function freePort(): Promise<number> {
  const server = net.createServer().listen(0, HOST);
  await once(server, "listening");
  const { port } = server.address() as net.AddressInfo;
  await once(server.close(), "close");
  return port;
}

export const accepts = (port: number): Promise<boolean> =>
  new Promise((resolve) => {
    const socket = net.connect({ port, host: HOST, timeout: 2_000 });
    const answer = (isOpen: boolean) => (): void => {
      socket.destroy();
      resolve(isOpen);
    };
    socket.on("connect", answer(true)).on("error", answer(false)).on("timeout", answer(false));
  });

type Lack = { why: string; isCutShort?: boolean; missing?: string };

/** One try. Undefined where `ready` holds. */
export async function notReady(
  ready: string | undefined,
  bench: Bench,
  { cwd, port, timeout }: { cwd: string; port: number; timeout: Ms },
): Promise<Lack | undefined> {
  if (ready === undefined) return (await accepts(port)) ? undefined : { why: `nothing listens on ${HOST}:$PORT.` };
  if (!/^(?:\/|https?:\/\/|\$\{?ANDON_URL\b)\S*$/i.test(ready)) {
    const { ending, timedOut, missing } = await run(bench, { command: ready, cwd, timeout });
    if (ending.fault === undefined) return undefined;
    const why = timedOut ? "`ready` did not end." : `\`ready\` ${ending.fault}.\n${ending.output}`.trimEnd();
    return { why, isCutShort: timedOut, missing };
  }
  const url = ready
    .replace(/^\//, "$$ANDON_URL/")
    .replace(/\$(?:(\w+)|\{(\w+)\})/g, (typed, bare?: string, braced = "") => bench.env[bare ?? braced] ?? typed);
  const timer = AbortSignal.timeout(Math.ceil(Math.min(timeout, 2 ** 30)));
  const signal = AbortSignal.any([timer, ...(bench.signal ? [bench.signal] : [])]);
  const answer = await fetch(url, { signal, redirect: "manual" }).catch(() => undefined);
  await answer?.body?.cancel().catch(() => {});
  if (answer && answer.status < 400) return undefined;
  const why = bench.mask(`${ready} ${answer ? `answers ${answer.status}` : "does not answer"}.`);
  return { why, isCutShort: timer.aborted };
}
