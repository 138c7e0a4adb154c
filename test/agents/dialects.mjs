// The four model APIs, each cut down to what its agent needs.
// `events` turns one reply (`text` or `call`) into a stream; `tools` says how that agent spells each action.

const anthropic = {
  path: /\/messages(\?|$)/,
  tools: {
    run: (command) => ["Bash", { command }],
    write: ([file_path, content]) => ["Write", { file_path, content }],
    delegate: (prompt) => [
      "Agent",
      { description: "Look", prompt, subagent_type: "general-purpose", run_in_background: false },
    ],
  },
  error: (status, message) => ({
    type: "error",
    error: { type: { 401: "authentication_error", 429: "rate_limit_error" }[status] ?? "api_error", message },
  }),
  events({ id, model, text, call, usage }) {
    const input = {
      input_tokens: usage.fresh - 30,
      cache_creation_input_tokens: 30,
      cache_read_input_tokens: usage.cached,
    };
    const [content_block, delta] = call
      ? [
          { type: "tool_use", id: `toolu_${id}`, name: call[0], input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(call[1]) },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text },
        ];
    const message = { id: `msg_${id}`, type: "message", role: "assistant", model, content: [] };
    return [
      { type: "message_start", message: { ...message, usage: { ...input, output_tokens: 1 } } },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      {
        type: "message_delta",
        delta: { stop_reason: call ? "tool_use" : "end_turn" },
        usage: { output_tokens: usage.output + usage.reasoning },
      },
      { type: "message_stop" },
    ];
  },
};

const openAiError = (status, message) => ({
  error: { type: { 401: "invalid_request_error", 429: "rate_limit_error" }[status] ?? "server_error", message },
});

const responses = {
  path: /\/responses$/,
  tools: {
    run: (cmd) => ["exec_command", { cmd, login: false, yield_time_ms: 30_000 }],
    write: ([file, text]) => ["apply_patch", `*** Begin Patch\n*** Add File: ${file}\n+${text}\n*** End Patch\n`],
    delegate: (message) => ["spawn_agent", { message }, "multi_agent_v1"],
  },
  error: openAiError,
  events({ id, text, call, usage }) {
    const [name, input, namespace] = call ?? [];
    let item = { type: "message", role: "assistant", content: [{ type: "output_text", text }] };
    if (typeof input === "string") item = { type: "custom_tool_call", call_id: `call_${id}`, name, input };
    else if (call)
      item = { type: "function_call", call_id: `call_${id}`, name, namespace, arguments: JSON.stringify(input) };
    const counts = {
      input_tokens: usage.fresh + usage.cached,
      input_tokens_details: { cached_tokens: usage.cached },
      output_tokens: usage.output + usage.reasoning,
      output_tokens_details: { reasoning_tokens: usage.reasoning },
      total_tokens: usage.total,
    };
    return [
      { type: "response.created", response: { id: `resp_${id}` } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id: `resp_${id}`, usage: counts } },
    ];
  },
};

const gemini = {
  path: /:streamGenerateContent/,
  tools: {
    run: (command) => ["run_shell_command", { command }],
    write: ([file_path, content]) => ["write_file", { file_path, content }],
    delegate: (prompt) => ["invoke_agent", { agent_name: "generalist", prompt }],
  },
  error: (code, message) => ({
    error: { code, message, status: { 401: "UNAUTHENTICATED", 429: "RESOURCE_EXHAUSTED" }[code] ?? "INTERNAL" },
  }),
  events({ id, text, call, usage }) {
    const part = call ? { functionCall: { name: call[0], args: call[1] } } : { text };
    const usageMetadata = {
      promptTokenCount: usage.fresh + usage.cached,
      cachedContentTokenCount: usage.cached,
      candidatesTokenCount: usage.output,
      thoughtsTokenCount: usage.reasoning,
      totalTokenCount: usage.total,
    };
    const candidates = [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }];
    return [{ responseId: `resp_${id}`, candidates, usageMetadata }];
  },
};

const chat = {
  path: /\/chat\/completions$/,
  tools: {
    run: (command) => ["bash", { command, description: "Run it" }],
    write: ([filePath, content]) => ["write", { filePath, content }],
    delegate: (prompt) => ["task", { description: "Look", prompt, subagent_type: "general" }],
  },
  error: openAiError,
  events({ id, model, text, call, usage }) {
    const called = call && { name: call[0], arguments: JSON.stringify(call[1]) };
    const delta = call
      ? { tool_calls: [{ index: 0, id: `call_${id}`, type: "function", function: called }] }
      : { content: text };
    const counts = {
      prompt_tokens: usage.fresh + usage.cached,
      prompt_tokens_details: { cached_tokens: usage.cached },
      completion_tokens: usage.output + usage.reasoning,
      completion_tokens_details: { reasoning_tokens: usage.reasoning },
      total_tokens: usage.total,
    };
    const chunk = { id: `chat_${id}`, object: "chat.completion.chunk", model };
    return [
      { ...chunk, choices: [{ index: 0, delta: { role: "assistant", ...delta } }] },
      { ...chunk, choices: [{ index: 0, delta: {}, finish_reason: call ? "tool_calls" : "stop" }], usage: counts },
      "[DONE]",
    ];
  },
};

export const dialects = [anthropic, responses, gemini, chat];
