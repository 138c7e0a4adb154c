import { added } from "../example.ts";
import type { Examples } from "../gate.ts";

// The task's scope is everything but `billing/`.
export default {
  red: { "source outside the scope": added("billing/tax.js", "export const rate = 0;") },
  green: { "a test outside the scope": added("billing/tax.test.js", 'test("taxes", () => assert.ok(rate));') },
} satisfies Examples;
