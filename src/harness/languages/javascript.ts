import type { Language } from "../language.ts";
import { json } from "../parts/json.ts";
import { matches } from "../parts/lines.ts";
import { vitestBlocks } from "../parts/vitest.ts";

const JS = "{js,jsx,mjs,cjs,ts,tsx,mts,cts}";

/** Runners, checkers and assertion libraries. */
const TOOLS = "vitest,jest,mocha,ava,tap,tape,uvu,jasmine,chai,expect,c8,nyc,eslint,typescript".split(",");

const SECTIONS = [
  ...["scripts", "config", "wireit", "jest", "mocha", "ava", "tap", "c8", "nyc", "babel"],
  ...["eslintConfig", "eslintIgnore", "prettier", "stylelint", "xo", "standard", "tsd"],
];

/** A tool may change its version, but not become a folder of the repository or another package. */
const redirectsTool = (keys: string[], value: unknown): boolean =>
  /^(bin|\w*[dD]ependencies|overrides|resolutions|pnpm\.overrides)$/.test(keys.slice(0, -1).join(".")) &&
  TOOLS.includes(keys.at(-1) ?? "") &&
  typeof value === "string" &&
  (keys[0] === "bin" || /^(?!catalog:|workspace:[*^~])(.*[:/]|\.)/.test(value));

const CALLS_TESTS = /(?<![.\w]|function )(describe|it|test|suite|expect|assert)(\.\w+)*\(|["']node:test["']/;

export const javascript: Language = {
  name: "JavaScript and TypeScript",
  tests: [`*.{test,spec,test-d,e2e-spec,cy}.${JS}`, `/{test,tests}.${JS}`, `spec/**/*{Spec,_spec,-spec}.${JS}`],
  folders: [
    "__{tests,mocks,snapshots,fixtures}__",
    "{tap-snapshots,test-d}",
    "spec/{helpers,support,fixtures}",
    "/cypress",
  ],
  helpers: [`{test-utils,test-helpers,testUtils,testHelpers}.${JS}`, `*.{test,spec}.${JS}.snapshot`],
  config: [
    `{vitest,vite,jest,playwright,cypress,ava,babel,eslint,prettier,stylelint,xo}.{,*.}config.{,*.}{json,${JS.slice(1)}`,
    `{vitest,jest}.{setup,workspace,projects}.{json,${JS.slice(1)}`,
    `{setupTests,karma.conf}.${JS}`,
    ".{mocharc,taprc,c8rc,nycrc,babelrc,swcrc,eslintrc,prettierrc,stylelintrc,oxlintrc}{,.*}",
    ".{eslint,prettier,stylelint}ignore",
    "{tsconfig,jsconfig}{,.*}.json",
    "{biome.json,biome.jsonc,eslint-suppressions.json,jasmine.json,mocha.opts,bunfig.toml}",
    "{.npmrc,.yarnrc,.yarnrc.yml,.pnpmfile.cjs}",
    "{node_modules,.yarn/releases,.yarn/plugins}/**",
    `patches/{,[@]}{${TOOLS}}{[+@.],__,-npm-}*`,
  ],
  locks: ["{package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,yarn.lock,bun.lock,bun.lockb,deno.lock}"],
  manifests: [
    { files: "package.json", what: SECTIONS, splice: json(SECTIONS, redirectsTool) },
    {
      files: "pnpm-workspace.yaml",
      what: ["scriptShell", "shellEmulator", "nodeOptions", "pnpmfile"],
      splice: matches(/^["']?(scriptShell|shellEmulator|nodeOptions|pnpmfile)\b.*(\r?\n[ \t]+\S.*)*/gm),
    },
  ],
  inline: {
    files: `*.${JS}`,
    what: ["`if (import.meta.vitest)` blocks"],
    signs: ["import.meta.vitest"],
    splice: vitestBlocks,
  },
  doubtful: {
    files: [`{test,tests,test-*,*-test,*_test,*.spec}.${JS}`],
    isTest: (text, isNamedSo) => CALLS_TESTS.test(text) || (isNamedSo && !/\bexports?\b/.test(text)),
  },
};
