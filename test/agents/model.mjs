import { once } from "node:events";
import { createServer, STATUS_CODES } from "node:http";
import { json } from "node:stream/consumers";
import { dialects } from "./dialects.mjs";

/**
 * A scripted model on loopback, for any of the four agents.
 *
 * `script` is a list of steps, one a request, whose last one repeats; or a function that is given the request's body
 * and returns a step. A step is one of:
 *
 *     { say: "text" }    { run: "shell line" }    { write: [file, text] }    { delegate: "a subagent's prompt" }
 *     { call: [tool, input] }    { status: 429, headers, error }    { hang: true }
 *
 * `tokens` is the total that it has billed, and `requests` holds every body.
 */
export async function startModel(script) {
  const model = { url: "", tokens: 0, requests: [], close };
  const next = Array.isArray(script) ? () => script[Math.min(model.requests.length, script.length) - 1] : script;
  let answered = 0;

  const server = createServer(async (request, response) => {
    const dialect = dialects.find(({ path }) => path.test(request.url));
    const body = await json(request).catch(() => undefined);
    if (!dialect || !body) return response.writeHead(404).end();
    model.requests.push(body);
    const step = await next(body);
    if (step.hang) return;
    if (step.status) {
      const { error, ...rest } = dialect.error(step.status, `Scripted: ${STATUS_CODES[step.status]}`);
      response.writeHead(step.status, { "content-type": "application/json", ...step.headers });
      return response.end(JSON.stringify({ ...rest, error: { ...error, ...step.error } }));
    }

    const id = ++answered;
    const usage = usageOf(id);
    model.tokens += usage.total;
    const action = Object.keys(dialect.tools).find((name) => name in step);
    const call = action ? dialect.tools[action](step[action]) : step.call;
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of dialect.events({ id, model: body.model, text: step.say, call, usage })) {
      if (event.type) response.write(`event: ${event.type}\n`);
      response.write(`data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`);
    }
    response.end();
  });

  function close() {
    server.close();
    server.closeAllConnections();
  }

  await once(server.listen(0, "127.0.0.1"), "listening");
  model.url = `http://127.0.0.1:${server.address().port}`;
  return model;
}

/** The counts of the nth answer. All differ, so that one counted twice or left out shows in the total. */
export function usageOf(n) {
  const parts = { fresh: 1000 * n, cached: 200 * n, output: 50 * n, reasoning: 7 * n };
  return { ...parts, total: Object.values(parts).reduce((sum, part) => sum + part) };
}
