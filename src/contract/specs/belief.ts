import { text } from "../values.ts";

export const beliefFields = {
  believed: text().optional().describe("A command that prints what the project takes to be true."),
  observed: text().optional().describe("A command that prints what is really so. The two outputs must agree."),
};
