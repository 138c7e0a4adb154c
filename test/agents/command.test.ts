import { expect, test } from "vitest";
import { agentFor, agents } from "../../src/agents/index.ts";
import { folderFor, turnIn } from "./turn.ts";

function start(context, command) {
  const turn = turnIn(folderFor(context), { PATH: process.env.PATH });
  const agent = agentFor({ command });
  return { turn, end: agent.work({ command }, turn), recover: () => agent.recover(turn.scratch) };
}

const spend = (text) => `printf '${text}' >> "$ANDON_USAGE"`;

test("a command gets the prompt, and its last output is the claim", async (context) => {
  const { turn, end, recover } = start(context, "cat; echo ' Done.'");
  expect(await end).toEqual({ how: "ended", claim: "Make it so. Done." });
  expect(turn.totals).toEqual([]);
  expect(await recover()).toEqual({});
});

test.for([
  ["no-such-program", "refused", "no-such-program"],
  ["touch plain; ./plain", "refused", "126"],
  ["echo broke >&2; exit 3", "crashed", "exited with 3: broke"],
  ["kill -9 $$", "crashed", "was killed"],
])("`%s` is %s", async ([command, how, words], context) => {
  expect(await start(context, command).end).toMatchObject({ how, message: expect.stringContaining(words) });
});

test("usage is summed while the command runs, and again after andon died", async (context) => {
  const lines = '{"tokens": 100, "cost": 0.1}\\n{"tokens": 20, "cost": 0.2}\\n';
  const { turn, end, recover } = start(context, `${spend(lines)}; exec sleep 60`);
  await expect.poll(() => turn.totals.at(-1), { timeout: 30_000 }).toEqual({ tokens: 120, cost: 0.3 });
  turn.brake();
  await end;
  expect(await recover()).toEqual({ tokens: 120, cost: 0.3 });
});

test("a line written in two halves, or with no newline, counts once", async (context) => {
  const { turn, end } = start(context, `${spend('{"tokens": 1')}; sleep 0.4; ${spend('00}\\n{"tokens": 5}')}`);
  await end;
  expect(turn.totals).toEqual([{ tokens: 100 }, { tokens: 105 }]);
  expect(turn.said).toEqual([]);
});

test("a malformed line is named, and lowers nothing", async (context) => {
  const bad = ["junk", "null", "[1]", '{"token": 9}', '{"tokens": -50}', '{"tokens": 1e999}', '{"cost": "1"}', '{"tok'];
  const { turn, end, recover } = start(context, spend(['{"tokens": 70}', ...bad].join("\\n")));
  await end;
  expect(turn.totals).toEqual([{ tokens: 70 }]);
  expect(turn.said).toEqual(bad.map((line) => expect.stringContaining(line)));
  expect(await recover()).toEqual({ tokens: 70 });
});

test.for(["rm", "mkdir", "mkfifo"])("the usage file may be lost to %s", async (program, context) => {
  const { end } = start(context, `rm "$ANDON_USAGE"; ${program} "$ANDON_USAGE"; true`);
  expect((await end).how).toBe("ended");
});

test("an unknown agent is an error that lists the known ones", () => {
  expect(() => agentFor({ use: "clyde" })).toThrow(
    expect.objectContaining({ hint: expect.stringContaining("claude") }),
  );
});

test.for(agents.filter(({ program }) => program))(
  "$name is refused where it is not installed",
  async (agent, context) => {
    const root = folderFor(context);
    const end = await agent.work({ use: agent.name }, turnIn(root, { PATH: root, HOME: root }));
    expect(end).toMatchObject({ how: "refused", hint: expect.stringContaining("npm install") });
  },
);
