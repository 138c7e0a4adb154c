import { expect, test } from "vitest";
import { play, unloadable } from "../core/world.ts";
import { fix, project } from "../support/project.ts";

test("a step with a target is done once its output fits the schema, and hands it on", async () => {
  const steps = [
    { name: "one", target: "*a", outputs: [{ file: "out.json", schema: "spec.json" }] },
    { name: "two", target: "*b" },
  ];
  const p = project({
    files: {
      "cases/a": "no\n",
      "cases/b": "no\n",
      "spec.json": '{"required": ["port"]}',
      "job.md": `---\n${JSON.stringify({ steps })}\n---\nDo it.\n`,
    },
    rounds: [
      `if [ $ANDON_STEP = one ]; then ${fix("a")}; echo {} > out.json; else ${fix("b")}; fi`,
      `echo '{"port": 8123}' > out.json`,
    ],
  });
  expect(await p.json("run", "job.md")).toMatchObject({ status: "done", rounds: 3 });
  expect(p.prompt(2)).toContain("port is missing");
  expect(p.prompt(1)).toContain("8123");
});

test("a target that goes on matching no case is no progress", () => {
  const world = play({ cart: unloadable("cart") }, [{ a: { status: "pass", group: "cart" } }], { target: ["*other"] });
  expect([world.ending, world.state.rounds.length]).toEqual(["stopped stalled", 4]);
});
