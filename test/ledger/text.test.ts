// What andon stores and prints of other programs' text.
import { beforeAll, describe, expect, test } from "vitest";
import { CASES, fix, project } from "../support/project.ts";

const files = { "cases/cart": "bad\n", ".gitignore": ".env\n" };

/** A TAP check with one case whose name and message hold what `print` prints. */
const quoting = (print) => ({
  report: "tap",
  run: `text=$(${print}); echo 1..1
if grep -q ok cases/cart; then printf 'ok 1 - with %s\\n' "$text"; exit; fi
printf 'not ok 1 - with %s\\n  ---\\n  message: got %s\\n  ...\\n' "$text" "$text"; exit 1`,
});

async function everythingShown(shop, printed) {
  const views = [[], ["--list"], ["--diff"], ["--round", "0"], ["--round", "1"], ["--round", "2"], ["--json"]];
  for (const args of views) printed.push(await shop.andon("show", ...args));
  return printed.map(({ stdout, stderr }) => stdout + stderr).join("\n");
}

describe("secrets", () => {
  const [TOKEN, PASSWORD] = ["tok-5f3a9c1e77", "pa55/w0rd+&<9>"];
  const both = '. ./.env; echo "$SHOP $DB"';
  const shop = project({
    files: { ...files, ".env": `DB='${PASSWORD}'\nPORT=5432\n` },
    env: { SHOP_LOGIN: TOKEN },
    config: {
      copy: [".env"],
      env: { SHOP: "$SHOP_LOGIN" },
      setup: both,
      build: both,
      checks: {
        tests: quoting(both),
        bare: `${both}; echo "port $PORT"; printf %s "$SHOP" | base64; grep -q ok cases/cart`,
        xml: `. ./.env; echo "$DB" | sed 's/&/\\&amp;/g; s/</\\&lt;/g; s/>/\\&gt;/g'`,
        literal: `test "$SHOP" = ${TOKEN}`,
      },
    },
    rounds: [
      [both, 'echo "$SHOP $DB" > leak.txt', 'echo "May I use $SHOP and $DB?" > "$ANDON_ASK"'],
      [both, "rm leak.txt", fix("cart")],
    ],
  });
  let shown = "";
  let ended = {};
  beforeAll(async () => {
    const asked = await shop.andon("run", `Log in with ${TOKEN}`, "--target", "tests*", "--target", "bare");
    const told = await shop.andon("tell", `Yes, use ${PASSWORD}`);
    shown = await everythingShown(shop, [asked, told, await shop.andon("check", "--json")]);
    ended = await shop.json("show");
  });
  const forms = [TOKEN, PASSWORD, btoa(TOKEN), "pa55/w0rd"];
  const leaksIn = (text) => forms.filter((form) => text.includes(form));

  test("the commands get the real values, also from a stored contract", () => {
    expect(ended).toMatchObject({ reason: "verified", rounds: 2, known: [] });
  });

  test("none reaches the ledger", () => {
    const bytes = shop.sh("cat .git/andon/ledger.db*");
    expect(bytes).toContain("[secret:SHOP_LOGIN] [secret:DB]");
    expect(leaksIn(bytes)).toEqual([]);
  });

  test("none reaches a prompt, and a short value is no secret", () => {
    expect(shop.prompt(1)).toContain("got [secret:SHOP_LOGIN] [secret:DB]");
    expect(shop.prompt(1)).toContain("port 5432");
    expect(leaksIn(shop.prompt(1) + shop.prompt(2))).toEqual([]);
  });

  test("none reaches the output, a log or the commit's message", () => {
    expect(shown).toContain("+[secret:SHOP_LOGIN] [secret:DB]");
    expect(leaksIn(shown + shop.git("log", "--all"))).toEqual([]);
  });

  test("a copied .env enters no tree and no note of a checkout, even if git does not ignore it", async () => {
    const open = project({
      files: { "cases/cart": "bad\n" },
      config: { copy: ".env", checks: { tests: CASES, env: "test -s .env" } },
      rounds: [fix("cart")],
    });
    open.write({ ".env": `DB=${TOKEN}\n` });
    expect(await open.json("run")).toMatchObject({ reason: "verified", base: open.git("rev-parse", "HEAD") });
    expect(leaksIn(open.sh("git cat-file --batch-all-objects --batch") + JSON.stringify(open.checkouts()))).toEqual([]);
  });
});

test("terminal escapes from an agent, a check, a file or a goal stay text", async () => {
  const shout = String.raw`printf 'A\033[2J\033]0;title\007\033c\302\233B\010\177'`;
  const shop = project({
    files,
    config: { checks: { tests: quoting(shout), bare: `${shout}; grep -q ok cases/cart` } },
    rounds: [
      [shout, `${shout} > "$(${shout})"`, `${shout} > "$ANDON_ASK"`],
      [shout, fix("cart")],
    ],
  });
  const printed = [await shop.andon("check"), await shop.andon("run", "Goal \x1b[31mred", "--target", "*")];
  printed.push(await shop.andon("tell", "Go \x1b[2Jon"), await shop.andon("accept"));
  expect(printed.map(({ code }) => code)).toEqual([1, 3, 0, 0]);

  const controls = (text) => text.match(/[^\P{Cc}\n\t]/gu);
  const shown = await everythingShown(shop, printed);
  expect(shown).toMatch(/agent +said "A.*B/);
  expect(controls(shown)).toBeNull();
  expect(controls(shop.prompt(1) + shop.prompt(2))).toBeNull();
  expect(controls(shop.git("log", "--all"))).toBeNull();
});
