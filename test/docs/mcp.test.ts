import { test } from "vitest";
import { TOOLS } from "../../src/mcp/tools.ts";
import { code, expectGenerated, table } from "./pages.ts";

test("the MCP page holds each tool", async () => {
  const rows = TOOLS.map(({ name, input, description }) => [
    code(name),
    Object.keys(input.shape).map(code).join(", "),
    description,
  ]);
  await expectGenerated("docs/mcp.md", { tools: table(["Tool", "Input", "What the agent is told"], rows) });
});
