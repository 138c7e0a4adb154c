// A scripted ACP agent. Its argument is a JSON script, and it appends what it hears to heard.jsonl beside its folder.
import { appendFileSync, writeSync } from "node:fs";
import { Readable, Writable } from "node:stream";
import { agent, ndJsonStream, RequestError } from "@agentclientprotocol/sdk";

const { hello, session, junk, prompts = [] } = JSON.parse(process.argv[2]);
const KINDS = ["allow_always", "allow_once", "reject_always", "reject_once"];
const hear = (what) => appendFileSync("../heard.jsonl", `${JSON.stringify(what)}\n`);
const forever = () => new Promise(() => {});
let prompted = 0;

async function prompt({ params: { sessionId, prompt }, client }) {
  const update = (update) => client.notify("session/update", { sessionId, update });
  hear({ prompt: prompt[0].text });
  for (const step of prompts[Math.min(prompted++, prompts.length - 1)] ?? []) {
    if (step.say) await update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text: step.say } });
    if (step.update) await update(step.update);
    if (step.ask) {
      const options = (step.kinds ?? KINDS).map((kind) => ({ kind, name: kind, optionId: kind }));
      const toolCall = { toolCallId: `call ${Math.random()}`, ...step.ask };
      const { outcome } = await client.request("session/request_permission", { sessionId, toolCall, options });
      hear({ answer: outcome.optionId ?? outcome.outcome });
    }
    if (step.request) hear({ code: await client.request(...step.request).catch(({ code }) => code) });
    if (step.error) throw new RequestError(...step.error);
    if (step.exit) {
      writeSync(2, "out of memory\n");
      process.exit(step.exit);
    }
    if (step.hang) await forever();
    if (step.end) return step.end;
  }
  return { stopReason: "end_turn" };
}

if (junk) writeSync(1, junk);
agent()
  .onRequest("initialize", () => (hello === "hang" ? forever() : { protocolVersion: 1, ...hello }))
  .onRequest("session/new", () => {
    if (session === "login") throw RequestError.authRequired();
    return { sessionId: "one", ...session };
  })
  .onRequest("session/set_mode", ({ params }) => hear({ mode: params.modeId }))
  .onRequest("session/prompt", prompt)
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
