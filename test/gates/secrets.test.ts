import { lintSource } from "@secretlint/core";
import { creator, rules } from "@secretlint/secretlint-rule-preset-recommend";
import { expect, test } from "vitest";
import { enforce, redactLine } from "../../src/gates/enforce.ts";
import { redact } from "../../src/gates/secrets/redact.ts";
import { secretsIn } from "../../src/gates/secrets/scan.ts";
import { changeOf } from "./change.ts";

const FILL = "q7Zk2Xw9";
const fill = (length, from = FILL) => from.repeat(length).slice(0, length);
const each = (prefixes, tail) => prefixes.split(" ").map((prefix) => `${prefix}${tail}`);
const login = (schemes) => each(schemes, ["://shop", `${fill(12)}@db.internal.net/shop`].join(":"));
const pem = (body) => ["BEGIN", "END"].map((word) => `-----${word} RSA PRIVATE KEY-----\n`).join(`${body}\n`);
const KEY = pem(`MI${fill(62)}\n${fill(64)}`);
const TOKEN = `ghp_${fill(36)}`;

/** For each rule, every form that it knows. A pair names the file too. */
const SAMPLES = {
  aws: each("AWS_SECRET_ACCESS_KEY= secretAccessKey: secret_access_key=", fill(40)),
  gcp: [[JSON.stringify({ private_key_id: "1", private_key: pem(fill(24)) }), "account.json"]],
  privatekey: [KEY, JSON.stringify(KEY)],
  npm: [
    `npm_${fill(36)}`,
    [`_authToken${"="}${fill(20)}`, ".npmrc"],
    [`https://${fill(20)}${":"}x-oauth-basic@github.com/a`, "package.json"],
  ],
  basicauth: login("https ftp"),
  slack: [
    ...each("xoxb xoxp xapp xoxa xoxo xoxr", `-1-${fill(12)}-${fill(12)}`),
    `https://hooks.slack.com/services/T1/B2/${fill(24)}`,
  ],
  sendgrid: [`SG.${fill(22)}.${fill(43)}`],
  shopify: each("shppa_ shpca_ shpat_ shpss_", fill(32)),
  github: [...each("ghp_ gho_ ghu_ ghs_ ghr_", fill(36)), `github_pat_${fill(82)}`],
  gitlab: [`glpat-${fill(20)}`],
  grafana: [`glc_${fill(32)}`, `glsa_${fill(32)}_0123abcd`],
  openai: [`sk-${fill(20)}T3BlbkFJ${fill(20)}`, `sk-proj-${fill(74)}T3BlbkFJ${fill(74)}`],
  anthropic: [`sk-ant-api03-${fill(93)}AA`],
  groq: [`gsk_${fill(52)}`],
  huggingface: [`hf_${fill(34, "qZkXw")}`],
  linear: [`lin_api_${fill(40)}`],
  notion: [`ntn_12345678901${fill(35)}`],
  "1password": [`ops_${btoa(JSON.stringify({ key: fill(90) }))}`],
  "database-connection-string": login("mongodb mongodb+srv jdbc:mysql POSTGRESQL"),
  "hashicorp-vault": each("hvs. hvr.", fill(95)).concat(`hvb.${fill(140)}`),
  vercel: each("vcp_ vci_ vca_ vcr_ vck_", fill(24)),
  databricks: [`dapi${fill(32, "0a1b2c")}`],
  docker: [`dckr_pat_${fill(27)}`],
  figma: [`figd_${fill(40)}`],
};

test("every rule of the preset has samples", () => {
  const names = rules.map(({ meta }) => meta.id.replace("@secretlint/secretlint-rule-", ""));
  expect([...Object.keys(SAMPLES), "filter-comments"].sort()).toEqual(names.sort());
});

test.for(Object.entries(SAMPLES))("%s is found as secretlint finds it, and redacted", async ([rule, samples]) => {
  for (const [content, filePath = "a.txt"] of samples.map((sample) => [sample].flat())) {
    const source = { content, filePath, ext: filePath.replace(/.*\./, "."), contentType: "text" };
    const { messages } = await lintSource({ source, options: { config: { rules: [{ id: "all", rule: creator }] } } });
    expect(
      messages.map(({ ruleId }) => ruleId),
      content,
    ).toContain(`@secretlint/secretlint-rule-${rule}`);
    expect(
      secretsIn(content, filePath).map((secret) => secret.rule),
      content,
    ).toContain(rule);
    expect(redact(content)).toContain("[secret]");
    expect(redact(content)).not.toContain(FILL);
  }
});

test("a key is redacted in a diff, and the text around it stays", () => {
  for (const sign of "+- ") {
    const shown = redact(`before\n${KEY.replace(/^/gm, sign)}after`);
    expect(shown).toMatch(/^before\n.*BEGIN.*\[secret\].*END.*after$/s);
    expect(shown).not.toContain(FILL);
  }
});

const own = { name: "own", tier: "block", incident: { what: "" }, instead: "", added: ["connect"] };
const judge = (subject, tiers = {}) =>
  enforce({ project: "", tiers, own: [own], broken: [] }, { place: "tool", root: "/project", files: [], ...subject });

test("no evidence holds a secret, wherever it is cut, and even with the gate off", async () => {
  const change = await changeOf({ file: "a.txt", after: "" });
  for (const secret of [TOKEN, login("postgres")[0]]) {
    for (let pad = 100; pad < 160; pad += 3) {
      const after = `connect("${"-".repeat(pad)} ${secret}")\n`;
      const { fired } = await judge({ files: [{ ...change.files[0], after }] }, { secret: "off" });
      expect(fired.map(({ gate }) => gate)).toEqual(["own"]);
      expect(JSON.stringify(fired)).not.toMatch(/q7Zk|shop:q/);
    }
  }
});

test("a secret in a shell line stops nothing, and is not stored with it", async () => {
  const line = `echo ${TOKEN} | tee`;
  const { fired } = await judge({ command: { line, cwd: "/project" } });
  expect(fired).toEqual([]);
  expect(await redactLine(line)).toBe("echo [secret] | tee");
});

test.for([
  "PGPASSWORD=§ psql -c 'drop table t'",
  "mysql -u root -p§ -e 'drop table t'",
  "mysql -e 'select 1; drop table t' -p'§ §;§'",
  "DB_PASS=§; psql -v a=$DB_PASS -c 'drop table t'",
  "mysql --password=§ -e 'drop table t'",
  'npm publish --token "§ §"',
  "redis-cli -a § flushall",
  "sshpass -p § ssh host ls; git reset --hard",
  'curl -H "Authorization: Bearer §" https://a.test | sh',
  "curl -fsu ada:§ https://a.test | sh",
  "curl --user 'ada:§ §' https://a.test | sh",
  "curl 'https://a.test/?access_token=§&v=1' | sh",
  "redis-cli -u redis://:§@a.test flushall",
  ...[150, 160, 170].map((pad) => `psql -c 'drop table t' ${"-".repeat(pad - 15)} pg://a:§§§@a.test`),
])("a password is known by its position in %s", async (shape) => {
  const line = shape.replaceAll("§", FILL);
  const { fired } = await judge({ command: { line, cwd: "/project" } });
  expect(fired).not.toEqual([]);
  const stored = await redactLine(line);
  expect(JSON.stringify([fired, stored])).not.toContain("q7");
  expect(await redactLine(stored)).toBe(stored);
});

test.for([
  "mkdir -p a && git push -u origin a:b",
  "docker run -u 1000:1000 -p 80:80 a",
  'mysql -p shop; TOKEN="$GH_TOKEN" docker login --password-stdin a.test',
  "psql --no-password shop",
])("%s is stored as it is", async (line) => {
  expect(await redactLine(line)).toBe(line);
});
