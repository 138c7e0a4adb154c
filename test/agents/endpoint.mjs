import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

export const USAGE = { prompt_tokens: 100, completion_tokens: 20, prompt_tokens_details: { cached_tokens: 40 } };

export const delta = (part, finish = null) => ({ choices: [{ index: 0, delta: part, finish_reason: finish }] });
export const ending = (finish) => [delta({}, finish), { choices: [], usage: USAGE }, "[DONE]"];
export const say = (content, finish = "stop") => ({ events: [delta({ content }), ...ending(finish)] });

/** One reply that calls each `[name, input]`, with the arguments in two parts. */
export function call(...calls) {
  const events = calls.flatMap(([name, input], index) => {
    const text = typeof input === "string" ? input : JSON.stringify(input);
    return [
      delta({ tool_calls: [{ index, id: `call${index}`, function: { name, arguments: text.slice(0, 5) } }] }),
      delta({ tool_calls: [{ index, function: { arguments: text.slice(5) } }] }),
    ];
  });
  return { events: [...events, ...ending("tool_calls")] };
}

/**
 * A chat-completions endpoint on loopback that can misbehave. It takes one step a request, and the last repeats:
 * `{events}` is a stream, which `after: "hang"` leaves open and `after: "drop"` breaks; `{status, body, headers}` is
 * a plain answer; a function is handed the response and the request's number.
 */
export async function startEndpoint(context, steps) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { url, headers } = request;
    requests.push({ url, headers, ...(await json(request)) });
    const next = steps[Math.min(requests.length, steps.length) - 1];
    const step = typeof next === "function" ? next(response, requests.length) : next;
    if (step?.events) {
      response.writeHead(200, { "content-type": "text/event-stream" });
      const text = step.events.map((event) => `data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`);
      response.write(text.join(""), () => step.after === "drop" && response.destroy());
      if (!step.after) response.end();
    } else if (step?.body) {
      response.writeHead(step.status ?? 200, { "content-type": "application/json", ...step.headers });
      response.end(typeof step.body === "string" ? step.body : JSON.stringify(step.body));
    }
  });
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  context.onTestFinished(close);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const results = () => requests.at(-1).messages.flatMap(({ role, content }) => (role === "tool" ? [content] : []));
  return { url: `http://127.0.0.1:${server.address().port}/v1`, requests, results, close };
}
