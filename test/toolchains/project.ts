import { draftFor } from "../../src/toolchains/index.ts";

const USUAL = ["node", "npm", "pnpm", "yarn", "python3", "pytest", "uv", "go", "cargo", "mvn", "gradle", "make"];

/** The draft for a project in memory. An object stands for its JSON. */
export function draft(files, { lacks = [], has = [], says = {} } = {}) {
  return draftFor({
    files: Object.keys(files),
    read: (file) => (typeof files[file] === "object" ? JSON.stringify(files[file]) : files[file]),
    has: (program) => [...USUAL, ...has].includes(program) && !lacks.includes(program),
    ask: (...words) => says[words.join(" ")] ?? "",
  });
}
