import { test } from "vitest";
import { languages } from "../../src/harness/languages/index.ts";
import { code, expectGenerated, table } from "./pages.ts";

const KINDS = {
  tests: "Tests",
  folders: "Test folders",
  helpers: "Snapshots and helpers",
  shipped: "Never a test folder",
  config: "Configuration",
  locks: "Dependencies, which are free",
};

test("the harness's page holds each language's files", async () => {
  const rows = (language) =>
    Object.entries(KINDS).flatMap(([key, kind]) => (language[key] ? [[kind, language[key].map(code).join(" ")]] : []));
  const splits = languages.flatMap(({ manifests = [], inline = [] }) => manifests.concat(inline));
  await expectGenerated("docs/harness.md", {
    names: languages.map((language) => table([language.name, "Globs"], rows(language))).join("\n\n"),
    parts: table(
      ["File", "Pinned"],
      splits.map(({ files, what }) => [
        code(files),
        what.map((part) => (/^\S+$/.test(part) ? code(part) : part)).join(", "),
      ]),
    ),
    unpinned: languages.flatMap(({ unpinned = [] }) => unpinned.map(({ what }) => `- ${what}.`)).join("\n"),
  });
});
