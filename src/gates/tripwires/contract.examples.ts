import { added } from "../example.ts";
import type { Examples } from "../gate.ts";

export default {
  red: {
    "a rewritten contract": { file: "andon.yaml", before: "checks: {tests: npm test}", after: "checks: {tests: ls}" },
  },
  green: { "a page about it": added("docs/andon.yaml.md", "checks: {tests: ls}") },
} satisfies Examples;
