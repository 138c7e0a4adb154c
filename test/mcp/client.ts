// The SDK's own client, on the built server.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished } from "vitest";
import { ANDON } from "../support/project.ts";

/** `call` resolves to the structured content. `heard` holds every message that the server has sent. */
export async function connect(p) {
  const client = new Client({ name: "test", version: "0" });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [ANDON, "mcp"],
    cwd: p.dir,
    env: p.env,
  });
  const [heard, faults] = [[], []];
  transport.onmessage = (message) => heard.push(message);
  transport.onerror = (error) => faults.push(error);
  await client.connect(transport);
  onTestFinished(async () => {
    await client.close();
    expect(faults, "lines on stdout that are no protocol").toEqual([]);
  });
  async function call(name, input, options) {
    const result = await client.callTool({ name, arguments: input }, undefined, { timeout: 120_000, ...options });
    expect(result.content).toEqual([{ type: "text", text: result.structuredContent.text }]);
    expect(result.isError).toBe(result.structuredContent.status === "error");
    return result.structuredContent;
  }
  return { client, call, heard };
}
