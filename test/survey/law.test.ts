// When the law orders a survey.
import { expect, test } from "vitest";
import { replay } from "../../src/core/fold.ts";
import { play } from "../core/world.ts";

const closing = ({ events }) =>
  events.flatMap(({ action }) => (["survey", "commit"].includes(action?.op) ? [action.op] : []));

test("only finished work is surveyed, before its commit", () => {
  expect(closing(play({ a: "-" }, [{ a: "+" }]))).toEqual(["survey", "commit"]);
  expect(closing(play({ a: "-", b: "-" }, [{ a: "+", b: "-" }]))).toEqual(["commit"]);
  expect(closing(play({ a: "+" }, []))).toEqual(["commit"]);
});

test("a run that dies after its survey does not survey again", () => {
  const world = play({ a: "-" }, [{ a: "+" }]);
  world.events.splice(world.events.findIndex(({ op }) => op === "survey") + 1);
  world.state = replay(world.events);
  expect([closing(world.drive()), world.ending]).toEqual([["survey", "commit"], "done verified"]);
});
