import { formats } from "../../src/checks/formats/index.ts";

export const origin = { root: "/home/me/shop", dir: "/home/me/shop" };

export const parse = (name, text, at = origin) => formats.find((format) => format.name === name).parse(text, at);

/** One line a result, as in "placeholder a.test.js" or "pass a.test.js > adds". */
export const lines = ({ results }) => results.map(({ kind, status, path }) => `${kind ?? status} ${path.join(" > ")}`);

export const named = ({ results }, name) => results.find(({ path }) => path.at(-1) === name);

/** The error of a parse that must be refused. */
export function refusal(name, text) {
  try {
    parse(name, text);
  } catch (error) {
    return error;
  }
  throw new Error("the report was accepted");
}
