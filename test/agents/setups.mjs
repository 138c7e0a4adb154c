import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const BINARIES = fileURLToPath(new URL("binaries/node_modules/.bin", import.meta.url));
const KEY = "made-up";

/** For each agent: the model to name, and the environment and home files that point it at `url` and nowhere else. */
const setups = {
  claude: (url) => ({
    model: "sonnet",
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_TELEMETRY: "1",
      DISABLE_AUTOUPDATER: "1",
    },
  }),

  codex: (url) => ({
    model: "gpt-5.5",
    env: { CODEX_API_KEY: KEY },
    files: {
      ".codex/config.toml": `check_for_update_on_startup = false
model = "gpt-5.5"
model_provider = "scripted"
analytics.enabled = false
feedback.enabled = false
features.plugins = false
# The tests live in the temp folder, which it could otherwise write without being told.
sandbox_workspace_write.exclude_slash_tmp = true

[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
env_key = "CODEX_API_KEY"
wire_api = "responses"
`,
    },
  }),

  gemini: (url) => ({
    model: "gemini-2.5-pro",
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY },
    files: {
      ".gemini/settings.json": JSON.stringify({
        model: { name: "gemini-2.5-pro" },
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      }),
    },
  }),

  opencode: (url) => ({
    model: "scripted/priced",
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      OPENCODE_DISABLE_CLAUDE_CODE: "1",
      // It installs its plug-in library in the background at every first start.
      npm_config_offline: "true",
      npm_config_registry: url,
    },
    files: {
      ".config/opencode/opencode.json": JSON.stringify({
        autoupdate: false,
        share: "disabled",
        model: "scripted/priced",
        enabled_providers: ["scripted"],
        provider: {
          scripted: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: KEY },
            models: { priced: { cost: { input: 3, output: 15, cache_read: 0.3 } }, unpriced: {} },
          },
        },
      }),
    },
  }),
};

export const NAMES = Object.keys(setups);

/** Fills the fresh folder `home`. Returns the contract's `agent`, and the whole environment to start andon with. */
export function setUp(name, url, home) {
  const { model, env, files = {} } = setups[name](url);
  const TMPDIR = join(home, "tmp");
  mkdirSync(TMPDIR, { recursive: true });
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, file)), { recursive: true });
    writeFileSync(join(home, file), text);
  }
  const PATH = [BINARIES, dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter);
  return { agent: { use: name, model }, env: { PATH, HOME: home, TMPDIR, ...env } };
}

/** A shell line that fails where this agent is not installed. */
export const probeFor = (name) => `test -x '${join(BINARIES, name)}'`;
