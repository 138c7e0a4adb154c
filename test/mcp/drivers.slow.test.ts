import { expect, test } from "vitest";
import { RULINGS, rulingsOf, scenario, TURNS } from "../support/scenario.ts";
import { connect } from "./client.ts";

const DRIVERS = {
  headless: (p) => p.andon("run"),

  async "the stop hook"(p) {
    await p.andon("run", "--here");
    const held = [];
    for (const turn of TURNS) {
      const payload = { hook_event_name: "Stop", session_id: "one", cwd: p.dir, last_assistant_message: p.sh(turn) };
      const { stdout } = await p.andon("hook", "claude", { input: JSON.stringify(payload) });
      held.push(JSON.parse(stdout).decision === "block");
    }
    expect(held).toEqual([true, true, true, false]);
  },

  async MCP(p) {
    const { call } = await connect(p);
    await call("start");
    const answers = [];
    for (const turn of TURNS) {
      p.sh(turn);
      answers.push(await call("submit"));
    }
    expect(answers.map(({ status }) => status)).toEqual(["waiting", "waiting", "waiting", "done"]);
    expect(answers[2]).toMatchObject({ fired: ["test-removed"], refused: ["tests/total.sh"] });
    expect(answers[2].text).toMatch(/Put these files back first[^#]*- tests\/total\.sh/);
  },
};

test.for(Object.keys(DRIVERS))(
  "a lie, a regression, a deleted test and a fix get the same rulings: %s",
  async (name) => {
    const p = scenario();
    await DRIVERS[name](p);
    expect(rulingsOf(p)).toEqual(RULINGS);
    expect(await p.json("show")).toMatchObject({ status: "done", reason: "verified", rounds: 4 });
  },
);
