import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import * as z from "zod";
import { commandFields } from "../../src/contract/command-schema.ts";
import { gateFields, incidentFields } from "../../src/contract/gate-schema.ts";
import { provedGate } from "../../src/contract/rules.ts";
import { REGEX_TIME } from "../../src/gates/matchers/lines.ts";
import { MOST_PARSED } from "../../src/syntax/source.ts";
import { SCRIPT_TIME, scriptRunner } from "../../src/workspace/script.ts";
import { ANDON, project } from "../support/project.ts";
import { blocksOf, expectGenerated, gateFileOf, pages, read } from "./pages.ts";
import { keyTable } from "./schemas.ts";

const shop = project();
const gates = pages
  .flatMap(blocksOf)
  .flatMap(({ text }) => (gateFileOf(text) ? [{ file: gateFileOf(text), text }] : []));

test.for(gates)("$file in the docs guards, and suits the editors' schema", async ({ file, text }) => {
  expect((await provedGate(text, file, scriptRunner(shop.dir))).name).toBe(path.parse(file).name);
  expect(z.fromJSONSchema(JSON.parse(read("schema/gate.schema.json"))).safeParse(parse(text)).error).toBeUndefined();
});

test("the first commands of the gates' page work in order, with no andon.yaml", () => {
  fs.rmSync(shop.path("andon.yaml"));
  const { text } = blocksOf("docs/gates.md").find(({ language }) => language === "sh");
  expect(shop.sh(`andon() { node "${ANDON}" "$@"; }\n${text}`)).toMatch(
    /ok +no-prod-migrate.*built-in.*git: installed/s,
  );
});

test("the gates' reference is current", async () => {
  await expectGenerated("docs/gates.md", {
    gate: keyTable(gateFields),
    incident: keyTable(incidentFields),
    command: keyTable(commandFields),
    limits:
      `A gate's regular expressions get ${REGEX_TIME.least} ms, and ${REGEX_TIME.perMegabyte} ms more for each MB of changed files. ` +
      `A script gets ${SCRIPT_TIME / 1000} s. A gate that runs out of time, or whose script exits with another code, fires and says why. ` +
      `\`pattern\` leaves out a file over ${MOST_PARSED / 1024} KB, and may miss a match in one that does not parse; a verdict, a commit, a push and the sweep name both, and the hook the first. A file in UTF-16 is read if it starts with a byte order mark.`,
  });
});
