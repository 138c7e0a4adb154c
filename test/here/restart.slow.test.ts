import fs from "node:fs";
import { expect, test } from "vitest";
import { expects } from "../pinning/shop.ts";
import { opened, RED, stop } from "./support.ts";

const refusal = (file) => ({ code: 2, message: expect.stringContaining(file) });

test("a test that was bent in a kept round is no base for the next run", async () => {
  const one = await opened();
  one.write({ "tests/doubles": expects("b", "x") });
  await stop(one);
  await one.andon("stop");
  expect(await one.json("run", "--here")).toMatchObject(refusal("tests/doubles"));
});

test("a run that never read its base does not hide the unfinished one before it", async () => {
  const one = await opened();
  await one.andon("stop");
  expect((await one.json("run", "--here", "--target", "nothing")).status).toBe("error");
  fs.rmSync(one.path("tests/doubles"));
  expect(await one.json("run", "--here")).toMatchObject(refusal("tests/doubles"));
});

test("what `protect` pinned counts, and a new test is only named", async () => {
  const one = await opened({ files: { ...RED, "data/rates": "1\n" }, config: { protect: ["data/**"] } });
  await one.andon("stop");
  one.write({ "data/rates": "2\n" });
  expect(await one.json("run", "--here")).toMatchObject(refusal("data/rates"));
  one.write({ "data/rates": "1\n", "tests/more": expects("c", "c") });
  expect(await one.json("run", "--here")).toMatchObject({
    reason: "work",
    stderr: expect.stringContaining("tests/more"),
  });
});
